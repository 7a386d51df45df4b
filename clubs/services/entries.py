"""Entering an event, checking in, and withdrawing."""

from collections.abc import Collection, Sequence
from itertools import chain

from accounts.models import User
from accounts.people.blocking import blockers_of
from accounts.people.following import takes_challenges
from accounts.refusals import RefusedError
from clubs.models import Entry, Event, Verb
from clubs.models.events import MOST_ENTRIES, NAME_LENGTH
from clubs.refusals import Refusal
from clubs.roster import Names, name_key, partners, tidy
from clubs.selectors import entries_of
from clubs.services.changes import changing, check_not_over, log
from clubs.services.clubs import join_club
from games import refusals as games
from games.services import check_blocks_nobody, check_may_play_rated
from notifications.kinds import Kind
from notifications.services import notify


def enter(*, event: Event, player: User, partner: str = "") -> None:
    """Enter an online event, joining its club if that is open. Entering again checks in."""
    with changing(event) as locked:
        check_not_over(locked)
        if not locked.is_online:
            raise RefusedError(Refusal.ENTERED_BY_DIRECTOR)
        join_club(club=locked.club, player=player)
        if locked.rated:
            check_may_play_rated(player)
        own = entries_of(player).filter(event=locked).order_by("is_withdrawn", "-pk").first()
        if own and not (own.is_withdrawn and partner):
            if own.is_withdrawn:
                _check_and_notify_partner(locked, player, own.players)
            _make_ready(locked, own, is_checked_in=locked.is_check_in_open)
            return
        if locked.rules.teams and not partner:
            raise RefusedError(Refusal.NEEDS_PARTNER)
        players = [player, *([_member(locked, partner)] if locked.rules.teams else [])]
        _check_and_notify_partner(locked, player, players)
        entry = _of_players(locked, players)
        _check_new(locked, entry)
        entry.save()


def _check_and_notify_partner(event: Event, player: User, pair: Sequence[User]) -> None:
    for other in set(pair) - {player}:
        check_blocks_nobody(player, [other.pk])
        if other.pk in blockers_of(player) or not takes_challenges(other, player):
            raise RefusedError(Refusal.PARTNER_UNWILLING, name=other.username)
        notify(other.pk, Kind.PARTNERED, event.get_absolute_url(), about=player)


def withdraw_self(*, event: Event, player: User) -> None:
    with changing(event) as locked:
        check_not_over(locked)
        if not entries_of(player).filter(event=locked).update(is_withdrawn=True):
            raise RefusedError(Refusal.NOT_ENTERED)


def add_roster(*, event: Event, director: User, listed: Sequence[Names]) -> None:
    """Enter everyone in a list, or nobody if a line is refused. Online, they must be members."""
    with changing(event, director) as locked:
        check_not_over(locked)
        if not listed:
            raise RefusedError(Refusal.NO_NAMES)
        _check_room(locked, len(listed))
        found = entries_for(locked, listed)
        if refusals := [one for one in found if isinstance(one, RefusedError)]:
            raise refusals[0]
        added = Entry.objects.bulk_create(one for one in found if isinstance(one, Entry))
        log(locked, director, Verb.ENTERED, [entry.pk for entry in added])
        locked.written_by = locked.written_by if locked.is_online else director


def entries_for(event: Event, listed: Sequence[Names]) -> list[Entry | RefusedError]:
    """For each line of a list, the entry that it would make, or why it cannot be entered."""
    taken, above = _names_taken(event), set[str]()
    found: list[Entry | RefusedError] = []
    for names in listed:
        try:
            entry = _entry_named(event, names)
            _check_names(entry, taken, above)
            above.update(map(name_key, entry.people))
            found.append(entry)
        except RefusedError as refusal:
            found.append(refusal)
    return found


def _entry_named(event: Event, names: Names) -> Entry:
    for name in names:
        if len(name) > NAME_LENGTH:
            raise RefusedError(Refusal.LONG_NAME, name=name[:NAME_LENGTH], limit=NAME_LENGTH)
    if len(names) != 1 + event.rules.teams:
        refusal = Refusal.NOT_TWO_NAMES if event.rules.teams else Refusal.NOT_ONE_NAME
        raise RefusedError(refusal, name=", ".join(names))
    if event.is_online:
        return _of_players(event, [_member(event, name) for name in names])
    return Entry(event=event, names=list(names))


def rename_entry(*, event: Event, director: User, entry: int, names: str) -> None:
    """Correct an entry's typed names. The text is split into partners only in a pairs event."""
    with changing(event, director) as locked:
        if (found := locked.entries.filter(pk=entry, player=None).first()) is None:
            raise RefusedError(Refusal.NOT_ENTERED)
        if not (name := tidy(names)):
            raise RefusedError(Refusal.NO_NAMES)
        found.names = _entry_named(locked, partners(name) if locked.rules.teams else (name,)).names
        _check_names(found, _names_taken(locked, but=found))
        found.save()
        locked.written_by = director
        log(locked, director, Verb.RENAMED, [entry])


def set_entry(*, event: Event, director: User, entry: int, takes_part: bool) -> None:
    """Withdraw an entry or, with `takes_part`, check it in, even if it had withdrawn."""
    with changing(event, director) as locked:
        if (found := locked.entries.filter(pk=entry).first()) is None:
            raise RefusedError(Refusal.NOT_ENTERED)
        if takes_part:
            _make_ready(locked, found, is_checked_in=True)
        else:
            locked.entries.filter(pk=entry).update(is_withdrawn=True)
        log(locked, director, Verb.CHECKED_IN if takes_part else Verb.WITHDREW, [entry])


def _make_ready(event: Event, entry: Entry, *, is_checked_in: bool) -> None:
    if entry.is_withdrawn:
        for player in entry.players:
            _member(event, player.username)
        _check_new(event, entry)
    entry.is_withdrawn, entry.is_checked_in = False, entry.is_checked_in or is_checked_in
    entry.save()


def _of_players(event: Event, players: Sequence[User]) -> Entry:
    if any(player.is_bot for player in players):
        raise RefusedError(games.Refusal.PEOPLE_ONLY)
    seats = dict(zip(("player", "partner"), players, strict=False))
    return Entry(event=event, is_checked_in=event.is_check_in_open, **seats)


def _check_new(event: Event, entry: Entry) -> None:
    _check_names(entry, _names_taken(event, but=entry))
    _check_room(event, 1)


def _names_taken(event: Event, *, but: Entry | None = None) -> set[str]:
    """The `name_key` of everyone entered, including withdrawn entries that were ever paired."""
    paired = set(chain(*event.matches.values_list("first", "second")))
    entries = event.entries.select_related("player", "partner")
    kept = (e for e in entries if e != but and (e.pk in paired or not e.is_withdrawn))
    return {name_key(name) for entry in kept for name in entry.people}


def _check_names(entry: Entry, taken: Collection[str], listed: Collection[str] = ()) -> None:
    own = [name_key(name) for name in entry.people]
    for number, name in enumerate(entry.people):
        if own[number] in taken:
            raise RefusedError(Refusal.ALREADY_ENTERED, name=name)
        if own[number] in listed or own[number] in own[:number]:
            raise RefusedError(Refusal.REPEATED_NAME, name=name)


def _check_room(event: Event, more: int) -> None:
    limit = MOST_ENTRIES[event.format]
    if event.entries.filter(is_withdrawn=False).count() + more > limit:
        raise RefusedError(Refusal.FULL, limit=limit)


def _member(event: Event, name: str) -> User:
    named = User.objects.named(name.removeprefix("@"))
    member = event.club.current_members.filter(player__in=named).first()
    if member is None:
        raise RefusedError(Refusal.NOT_A_MEMBER, name=name)
    return member.player
