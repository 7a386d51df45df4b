"""Renaming, retiring and merging a club's people, and linking them to accounts."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Entry, Event, Person, Venue
from clubs.refusals import Refusal
from clubs.roster import name_key
from clubs.selectors.people import entries_of
from clubs.selectors.scoreboard import Scoreboard
from clubs.services.changes import changing_club
from clubs.services.clubs import member_named, withdraw_entries


def edit_person(
    *, person: Person, director: User, name: str, head_start: int, is_retired: bool
) -> None:
    """Change a person's details. Retiring withdraws them from events that have not begun."""
    with _changing(person, director) as locked:
        if name != locked.name:
            _check_name(locked, name)
            locked.name, locked.written_by = name, director if name else None
        if is_retired and not locked.is_retired:
            ahead = entries_of(locked).filter(event__paired=0, event__ended_at=None)
            withdraw_entries(ahead, by=director)
        locked.head_start, locked.is_retired = head_start, is_retired
        locked.save()


def _check_name(person: Person, name: str) -> None:
    if not (name or person.player_id):
        raise RefusedError(Refusal.NEEDS_NAME)
    others = person.club.people.exclude(pk=person.pk).exclude(name="")
    if name_key(name) in map(name_key, others.values_list("name", flat=True)):
        raise RefusedError(Refusal.NAME_TAKEN, name=name)


def merge_people(*, person: Person, director: User, other: int) -> None:
    """Give `person` the results of `other`, who is the same human being, and delete `other`."""
    with _changing(person, director) as locked:
        if (double := locked.club.people.exclude(pk=locked.pk).filter(pk=other).first()) is None:
            raise RefusedError(Refusal.NO_PERSON)
        _absorb(locked, double, director)


def link_account(*, person: Person, director: User, name: str) -> None:
    """Link a person to a member's account. What that account has played online becomes theirs."""
    with _changing(person, director) as locked:
        player = member_named(locked.club, name).player
        if locked.player_id not in {None, player.pk}:
            raise RefusedError(Refusal.ALREADY_LINKED, name=locked.username, person=str(locked))
        holder = locked.club.people.exclude(pk=locked.pk).filter(player=player).first()
        if holder and holder.name:
            raise RefusedError(Refusal.ALREADY_LINKED, name=player.username, person=holder.name)
        if holder:
            _absorb(locked, holder, director)
        locked.player = player
        locked.save()


def unlink_account(*, person: Person, by: User) -> None:
    """Unlink a person's account, which keeps its online results. The account's owner may do so."""
    with _changing(person, None if by.pk == person.player_id else by) as locked:
        if (player := locked.player) is None:
            return
        if not locked.name:
            raise RefusedError(Refusal.NEEDS_NAME)
        locked.player = None
        locked.save()
        if entries_of(locked).filter(event__venue=Venue.ONLINE).exists():
            _move_entries(locked, locked.club.people.create(player=player), venues=[Venue.ONLINE])


def _absorb(person: Person, double: Person, director: User) -> None:
    if person.player_id and double.player_id:
        raise RefusedError(Refusal.TWO_ACCOUNTS, name=str(person), other=str(double))
    shared = Event.objects.filter(pk__in=entries_of(person).values("event"))
    for event in shared.filter(pk__in=entries_of(double).values("event")).order_by("pk"):
        _keep_one_entry(event, person, double, director)
    _move_entries(double, person, venues=list(Venue))
    person.player = person.player or double.player
    person.head_start = person.head_start or double.head_start
    person.is_retired &= double.is_retired
    double.delete()
    person.save()


def _keep_one_entry(event: Event, person: Person, double: Person, director: User) -> None:
    """Withdraw the spare entry of someone who is in an event under both names."""
    board, both = Scoreboard(event), {person.pk, double.pk}
    theirs = [entry for entry in board.entries.values() if both.intersection(entry.people_ids)]
    paired = [entry for entry in theirs if entry.pk in board.paired_ids]
    if sum(pk in both for entry in paired for pk in entry.people_ids) > 1:
        names = {"name": str(person), "other": str(double), "event": event.name}
        raise RefusedError(Refusal.BOTH_PLAYED, **names)
    entered = [
        entry for entry in theirs if not entry.is_withdrawn and set(entry.people_ids) != both
    ]
    kept = (paired or entered)[:1]
    spare = [entry for entry in theirs if entry not in kept]
    for entry in kept:
        # The entry that played may have been withdrawn to make way for the other spelling.
        if any(both.union(one.people_ids) == both.union(entry.people_ids) for one in entered):
            event.entries.filter(pk=entry.pk).update(is_withdrawn=False)
    withdraw_entries(event.entries.filter(pk__in=[entry.pk for entry in spare]), by=director)


def _move_entries(source: Person, target: Person, *, venues: list[Venue]) -> None:
    entries = Entry.objects.filter(event__venue__in=venues)
    entries.filter(person=source).update(person=target)
    entries.filter(partner=source).update(partner=target)


@contextmanager
def _changing(person: Person, director: User | None) -> Iterator[Person]:
    """Lock a person's club, and give its events new versions, since they may show the person."""
    with changing_club(person.club, director) as club:
        club.events.update(version=F("version") + 1)
        if (locked := club.people.filter(pk=person.pk).first()) is None:
            raise RefusedError(Refusal.NO_PERSON)
        yield locked
