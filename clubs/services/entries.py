"""Entering an event, checking in, and withdrawing."""

from collections.abc import Sequence
from itertools import chain

from accounts.following import takes_challenges
from accounts.models import User
from accounts.refusals import RefusedError
from accounts.text import one_line
from clubs.models import Entry, Event, Verb
from clubs.models.events import MOST_ENTRIES
from clubs.refusals import Refusal
from clubs.roster import likeness, read_roster
from clubs.selectors import entries_of
from clubs.services.changes import changing, check_not_over, log
from clubs.services.clubs import join_club
from games import refusals as games
from games.services.ratings.conduct import check_may_play_rated
from notifications.kinds import Kind
from notifications.services import notify


def enter(*, event: Event, player: User, partner: str = "") -> None:
    """Enter an online event, and its club if that is open. Entering again is checking in."""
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
                _ask_partner(locked, player, own.players)
            _make_ready(locked, own, is_checked_in=locked.is_check_in_open)
            return
        if locked.rules.teams and not partner:
            raise RefusedError(Refusal.NEEDS_PARTNER)
        players = [player, *([_member(locked, partner)] if locked.rules.teams else [])]
        _ask_partner(locked, player, players)
        _add(locked, [_of_players(locked, players)])


def _ask_partner(event: Event, player: User, pair: Sequence[User]) -> None:
    for other in set(pair) - {player}:
        if not takes_challenges(other, player):
            raise RefusedError(Refusal.PARTNER_UNWILLING, name=other.username)
        notify(other.pk, Kind.PARTNERED, event.get_absolute_url(), about=player)


def withdraw_self(*, event: Event, player: User) -> None:
    with changing(event) as locked:
        check_not_over(locked)
        if not entries_of(player).filter(event=locked).update(is_withdrawn=True):
            raise RefusedError(Refusal.NOT_ENTERED)


def add_roster(*, event: Event, director: User, names: str) -> None:
    """Enter a pasted list, all or none of it. Online, they are the names of members."""
    with changing(event, director) as locked:
        check_not_over(locked)
        listed = read_roster(names, in_pairs=locked.rules.teams)
        _check_room(locked, len(listed))
        entries = [
            _of_players(locked, [_member(locked, name) for name in people])
            if locked.is_online
            else Entry(event=locked, names=list(people))
            for people in listed
        ]
        log(locked, director, Verb.ENTERED, [entry.pk for entry in _add(locked, entries)])
        locked.written_by = locked.written_by if locked.is_online else director


def rename_entry(*, event: Event, director: User, entry: int, names: str) -> None:
    """Put right the names that were typed for an entry."""
    with changing(event, director) as locked:
        if (found := locked.entries.filter(pk=entry, player=None).first()) is None:
            raise RefusedError(Refusal.NOT_ENTERED)
        found.names = list(read_roster(one_line(names), in_pairs=locked.rules.teams)[0])
        _check_names(locked, [found])
        found.save()
        locked.written_by = director
        log(locked, director, Verb.RENAMED, [entry])


def set_entry(*, event: Event, director: User, entry: int, takes_part: bool) -> None:
    """Withdraw an entry, or check it in, which brings back one that has withdrawn."""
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
        _check_new(event, [entry])
    entry.is_withdrawn, entry.is_checked_in = False, entry.is_checked_in or is_checked_in
    entry.save()


def _of_players(event: Event, players: Sequence[User]) -> Entry:
    if any(player.is_bot for player in players):
        raise RefusedError(games.Refusal.PEOPLE_ONLY)
    seats = dict(zip(("player", "partner"), players, strict=False))
    return Entry(event=event, is_checked_in=event.is_check_in_open, **seats)


def _add(event: Event, entries: list[Entry]) -> list[Entry]:
    _check_new(event, entries)
    return Entry.objects.bulk_create(entries)


def _check_new(event: Event, entries: list[Entry]) -> None:
    _check_names(event, entries)
    _check_room(event, len(entries))


def _check_names(event: Event, entries: list[Entry]) -> None:
    """Refuse anyone who is entered, or was paired under an entry that has withdrawn."""
    paired = set(chain(*event.matches.values_list("first", "second")))
    others = event.entries.exclude(pk__in=[entry.pk for entry in entries if entry.pk])
    kept = (
        e
        for e in others.select_related("player", "partner")
        if e.pk in paired or not e.is_withdrawn
    )
    taken = {likeness(name) for entry in kept for name in entry.people}
    for name in (name for entry in entries for name in entry.people):
        if likeness(name) in taken:
            raise RefusedError(Refusal.ALREADY_ENTERED, name=name)
        taken.add(likeness(name))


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
