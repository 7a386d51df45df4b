"""A club's people: who they are, who could come to an event, and how each has done."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from clubs.known import loose_key
from clubs.models import Entry, Event, Match, Person
from clubs.selectors.scoreboard import Scoreboard


def by_name(people: QuerySet[Person]) -> list[Person]:
    return sorted(people.select_related("player"), key=lambda one: (loose_key(str(one)), one.pk))


def entries_of(person: Person) -> QuerySet[Entry]:
    return Entry.objects.filter(Q(person=person) | Q(partner=person))


def namesakes(people: list[Person]) -> list[tuple[Person, Person]]:
    """Every two people whose names differ only in accents or case, and who could be merged."""
    by_key = defaultdict[str, list[Person]](list)
    for person in people:
        by_key[loose_key(str(person))].append(person)
    pairs = (pair for alike in by_key.values() for pair in combinations(alike, 2))
    return [(one, other) for one, other in pairs if not (one.player_id and other.player_id)]


class Candidate(NamedTuple):
    """A person, or a pair that has played at the club before, who can be ticked as having come."""

    people: frozenset[int]
    name: str
    has_come: bool

    @property
    def key(self) -> str:
        return "-".join(map(str, sorted(self.people)))


def candidates(event: Event) -> list[Candidate]:
    people = {person.pk: person for person in event.club.people.select_related("player")}
    come = {tuple(sorted(one.people_ids)) for one in event.entries.filter(is_withdrawn=False)}
    known: set[tuple[int, ...]] = {(pk,) for pk in people}
    if event.has_pairs:
        pairs = Entry.objects.filter(event__club=event.club).exclude(partner=None)
        # Merging two partners leaves a withdrawn entry that has one person twice.
        listed = pairs.exclude(partner=F("person")).values_list("person", "partner")
        known = {tuple(sorted(pair)) for pair in listed}
    if event.has_bracket:
        board = Scoreboard(event)
        known = {tuple(sorted(board.entries[pk].people_ids)) for pk in board.paired_ids}
    found = (
        Candidate(frozenset(ids), " & ".join(str(people[pk]) for pk in ids), ids in come)
        for ids in known | come
        if ids in come or not any(people[pk].is_retired for pk in ids)
    )
    return sorted(found, key=lambda one: (loose_key(one.name), one.key))


class Meetings(NamedTuple):
    """How often someone played with or against `person`, and how many of the matches they won."""

    person: Person
    matches: int
    wins: int


def partners_and_opponents(
    person: Person, events: QuerySet[Event]
) -> tuple[list[Meetings], list[Meetings]]:
    matches, wins = Counter[tuple[int, bool]](), Counter[tuple[int, bool]]()
    for other, is_partner, has_won in _meetings(person, events):
        matches[other, is_partner] += 1
        wins[other, is_partner] += has_won
    people = by_name(person.club.people.all())

    def listed(*, is_partner: bool) -> list[Meetings]:
        keys = ((other, (other.pk, is_partner)) for other in people)
        found = (Meetings(other, matches[key], wins[key]) for other, key in keys if matches[key])
        return sorted(found, key=lambda row: -row.matches)

    return listed(is_partner=True), listed(is_partner=False)


def _meetings(person: Person, events: QuerySet[Event]) -> Iterator[tuple[int, bool, bool]]:
    """For each meeting: the other's id, whether they were partners, and whether `person` won."""
    attended = entries_of(person).filter(event__in=events).values("event")
    played = list(Match.objects.filter(event__in=attended, has_result=True))
    people = {entry.pk: entry.people_ids for entry in Entry.objects.filter(event__in=attended)}
    for match in played:
        sides = {
            number: [pk for entry in side for pk in people[entry]]
            for number, side in enumerate(match.sides)
            if number not in match.absent_sides
        }
        own = next((number for number, side in sides.items() if person.pk in side), None)
        if own is not None and len(sides) > 1:
            for number, side in sides.items():
                yield from (
                    (pk, number == own, own == match.winner) for pk in side if pk != person.pk
                )
