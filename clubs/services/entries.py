"""A player's own entry in an online event, and the checks that every entry must pass."""

from collections.abc import Collection, Sequence

from accounts.models import User
from accounts.people.blocking import blockers_of
from accounts.people.following import takes_challenges
from accounts.refusals import RefusedError
from clubs.models import Entry, Event, Person, Verb
from clubs.models.events import MOST_ENTRIES
from clubs.refusals import Refusal
from clubs.selectors.clubs import online_entries_of
from clubs.selectors.scoreboard import Scoreboard
from clubs.services.changes import changing, changing_club, check_not_over, log
from clubs.services.clubs import join_club, member_named
from clubs.services.naming import identity, store_people
from games import refusals as games
from games.services import check_blocks_nobody, check_may_play_rated
from notifications.kinds import Kind
from notifications.services import notify


def enter(*, event: Event, player: User, partner: str = "") -> None:
    """Enter an online event, joining its club if that is open. Entering again checks in."""
    with changing_club(event.club), changing(event) as locked:
        check_not_over(locked)
        if not locked.is_online:
            raise RefusedError(Refusal.ENTERED_BY_DIRECTOR)
        join_club(club=locked.club, player=player)
        if locked.rated:
            check_may_play_rated(player)
        own = online_entries_of(player).filter(event=locked).order_by("is_withdrawn", "-pk").first()
        if own and not (own.is_withdrawn and partner):
            if own.is_withdrawn:
                _check_and_notify_partner(locked, player, own.players)
            make_ready(locked, own, is_checked_in=locked.is_check_in_open)
            return
        if locked.has_pairs and not partner:
            raise RefusedError(Refusal.NEEDS_PARTNER)
        players = [player]
        if locked.has_pairs:
            players.append(member_named(locked.club, partner).player)
        _check_and_notify_partner(locked, player, players)
        entry = new_entry(locked, [person_of(locked, one) for one in players])
        check_people(entry, people_entered(Scoreboard(locked)))
        store_entries(locked, [entry])


def _check_and_notify_partner(event: Event, player: User, pair: Sequence[User]) -> None:
    for other in set(pair) - {player}:
        check_blocks_nobody(player, [other.pk])
        if other.pk in blockers_of(player) or not takes_challenges(other, player):
            raise RefusedError(Refusal.PARTNER_UNWILLING, name=other.username)
        notify(other.pk, Kind.PARTNERED, event.get_absolute_url(), about=player)


def withdraw_self(*, event: Event, player: User) -> None:
    with changing(event) as locked:
        check_not_over(locked)
        if not online_entries_of(player).filter(event=locked).update(is_withdrawn=True):
            raise RefusedError(Refusal.NOT_ENTERED)


def set_entry(*, event: Event, director: User, entry: int, takes_part: bool) -> None:
    """Withdraw an entry or, with `takes_part`, check it in, even if it had withdrawn."""
    with changing(event, director) as locked:
        if (found := locked.entries.filter(pk=entry).first()) is None:
            raise RefusedError(Refusal.NOT_ENTERED)
        if takes_part:
            make_ready(locked, found, is_checked_in=True)
        else:
            locked.entries.filter(pk=entry).update(is_withdrawn=True)
        log(locked, director, Verb.CHECKED_IN if takes_part else Verb.WITHDREW, [entry])


def make_ready(event: Event, entry: Entry, *, is_checked_in: bool) -> None:
    if event.has_bracket:
        _check_still_in_bracket(Scoreboard(event), entry)
    if entry.is_withdrawn:
        for player in entry.players if event.is_online else ():
            member_named(event.club, player.username)
        check_people(entry, people_entered(Scoreboard(event), but=entry))
        check_room(event, 1)
    entry.is_withdrawn, entry.is_checked_in = False, entry.is_checked_in or is_checked_in
    entry.save()


def _check_still_in_bracket(board: Scoreboard, entry: Entry) -> None:
    if not (own := [match for match in board.matches if entry.pk in match.entry_ids]):
        raise RefusedError(Refusal.DRAWN)
    last = own[-1]
    if entry.is_withdrawn and entry.pk in last.winner_ids and last.stage < board.stage_in_play:
        raise RefusedError(Refusal.PASSED_OVER, name=str(entry))


def person_of(event: Event, player: User) -> Person:
    """The person who has this account at the event's club. If there is none, it is not saved."""
    if player.is_bot:
        raise RefusedError(games.Refusal.PEOPLE_ONLY)
    found = event.club.people.filter(player=player).select_related("player").first()
    return found or Person(club=event.club, player=player)


def new_entry(event: Event, people: Sequence[Person]) -> Entry:
    places = dict(zip(("person", "partner"), people, strict=False))
    return Entry(event=event, is_checked_in=event.is_check_in_open, **places)


def store_entries(event: Event, entries: Sequence[Entry]) -> list[int]:
    """Save new entries and their people, and return the entries' ids."""
    _check_not_drawn(event)
    check_room(event, len(entries))
    store_people(event.club, (person for entry in entries for person in entry.people))
    return [entry.pk for entry in Entry.objects.bulk_create(entries)]


def people_entered(board: Scoreboard, *, but: Entry | None = None) -> set[int]:
    """Everyone who is entered, including those who withdrew after they were paired."""
    others = (entry for entry in board.entries.values() if entry != but)
    kept = (entry for entry in others if entry.pk in board.paired_ids or not entry.is_withdrawn)
    return {pk for entry in kept for pk in entry.people_ids}


def check_people(
    entry: Entry,
    entered: Collection[int],
    above: Collection[object] = (),
    typed: Sequence[str] = (),
) -> None:
    """Refuse an entry with someone who is `entered`, or is `above` it in the same list."""
    own = list(map(identity, entry.people))
    for number, name in enumerate(typed or entry.names):
        if own[number] in entered:
            raise RefusedError(Refusal.ALREADY_ENTERED, name=name)
        if own[number] in above or own[number] in own[:number]:
            raise RefusedError(Refusal.REPEATED_NAME, name=name)


def check_room(event: Event, more: int) -> None:
    limit = MOST_ENTRIES[event.format]
    if event.entries.filter(is_withdrawn=False).count() + more > limit:
        raise RefusedError(Refusal.FULL, limit=limit)


def _check_not_drawn(event: Event) -> None:
    if event.has_bracket:
        raise RefusedError(Refusal.DRAWN)
