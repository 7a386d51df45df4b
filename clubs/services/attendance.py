"""How a director enters people: from a list of names, by ticking them, or as the top seeds."""

from collections.abc import Collection, Sequence

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Entry, Event, Person, Verb
from clubs.refusals import Refusal
from clubs.roster import Names
from clubs.selectors.scoreboard import Scoreboard
from clubs.selectors.seeds import possible_entries
from clubs.services.changes import changing, changing_club, check_not_over, log
from clubs.services.clubs import member_named
from clubs.services.entries import (
    check_people,
    check_room,
    make_ready,
    new_entry,
    people_entered,
    person_of,
    store_entries,
)
from clubs.services.naming import Chosen, Naming, check_length, identity

PeopleIds = frozenset[int]


def add_roster(
    *, event: Event, director: User, listed: Sequence[Names], chosen: Chosen | None = None
) -> None:
    """Enter everyone in a list, or nobody if a line is refused. Online, they must be members."""
    with changing_club(event.club), changing(event, director) as locked:
        check_not_over(locked)
        if not listed:
            raise RefusedError(Refusal.NO_NAMES)
        check_room(locked, len(listed))
        found = entries_for(locked, listed, Naming(locked.club, director, chosen))
        if refusals := [one for one in found if isinstance(one, RefusedError)]:
            raise refusals[0]
        entries = [one for one in found if isinstance(one, Entry)]
        log(locked, director, Verb.ENTERED, store_entries(locked, entries))
        if not locked.is_online:
            locked.written_by = director
            _keep_typed_usernames(entries, director)


def _keep_typed_usernames(entries: Sequence[Entry], director: User) -> None:
    """A username that was typed becomes its person's own name, so that it outlasts the account."""
    for person in (one for entry in entries for one in entry.people if not one.name):
        person.name, person.written_by = person.username, director
        person.save(update_fields=("name", "written_by"))


def entries_for(
    event: Event, listed: Sequence[Names], naming: Naming
) -> list[Entry | RefusedError]:
    """For each line of a list, the entry that it would make, or why it cannot be entered."""
    entered, above = people_entered(Scoreboard(event)), set[int | str]()
    found: list[Entry | RefusedError] = []
    for names in listed:
        try:
            entry = new_entry(event, _people_named(event, names, naming))
            check_people(entry, entered, above, typed=names)
            above.update(map(identity, entry.people))
            found.append(entry)
        except RefusedError as refusal:
            found.append(refusal)
    return found


def _people_named(event: Event, names: Names, naming: Naming) -> list[Person]:
    for name in names:
        check_length(name)
    if len(names) != 1 + event.has_pairs:
        refusal = Refusal.NOT_TWO_NAMES if event.has_pairs else Refusal.NOT_ONE_NAME
        raise RefusedError(refusal, name=", ".join(names))
    if event.is_online:
        return [person_of(event, member_named(event.club, name).player) for name in names]
    return list(map(naming.person, names))


def mark_attendance(
    *, event: Event, director: User, came: Collection[PeopleIds], gone: Collection[PeopleIds]
) -> None:
    """Enter or bring back those who `came` to an event with real tiles, and withdraw the `gone`."""
    with changing_club(event.club), changing(event, director) as locked:
        check_not_over(locked)
        if locked.is_online:
            raise RefusedError(Refusal.NOT_WITH_TILES)
        entries = locked.entries.order_by("-is_withdrawn", "pk")
        latest = {frozenset(entry.people_ids): entry for entry in entries}
        if leaving := [
            latest[ids].pk for ids in gone if ids in latest and not latest[ids].is_withdrawn
        ]:
            locked.entries.filter(pk__in=leaving).update(is_withdrawn=True)
            log(locked, director, Verb.WITHDREW, leaving)
        back = [latest[ids] for ids in came if ids in latest and latest[ids].is_withdrawn]
        for entry in back:
            make_ready(locked, entry, is_checked_in=True)
        added = _enter_by_id(locked, [ids for ids in came if ids not in latest])
        if back or added:
            log(locked, director, Verb.ENTERED, [entry.pk for entry in back] + added)


def _enter_by_id(event: Event, listed: Sequence[PeopleIds]) -> list[int]:
    people = {person.pk: person for person in event.club.people.select_related("player")}
    entered, entries = people_entered(Scoreboard(event)), []
    for ids in listed:
        if not ids <= people.keys():
            raise RefusedError(Refusal.NO_PERSON)
        entries.append(entry := new_entry(event, [people[pk] for pk in sorted(ids)]))
        check_people(entry, entered)
        entered |= ids
    return store_entries(event, entries) if entries else []


def enter_top_seeds(*, event: Event, director: User, top: int) -> None:
    """Enter the best in the table that seeds a knockout, and any who tie with the last of them."""
    with changing_club(event.club), changing(event, director) as locked:
        check_not_over(locked)
        members = set(locked.club.current_members.values_list("player", flat=True))
        rows = [row for row in possible_entries(locked) if can_play(locked, row[1], members)]
        if not rows:
            raise RefusedError(Refusal.NO_SEEDS)
        entered, last = people_entered(Scoreboard(locked)), rows[:top][-1][0]
        best = [new_entry(locked, people) for rank, people in rows if rank <= last]
        if new := [entry for entry in best if entered.isdisjoint(entry.people_ids)]:
            log(locked, director, Verb.ENTERED, store_entries(locked, new))


def can_play(event: Event, people: Sequence[Person], members: Collection[int]) -> bool:
    """Whether none of these people has retired and, if the event is online, all are members."""
    return all(
        not person.is_retired and (person.player_id in members or not event.is_online)
        for person in people
    )
