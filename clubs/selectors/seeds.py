"""The order of an event's entries for pairing, and where a knockout's seeds come from."""

from collections import Counter
from random import Random

from clubs.models import Entry, Event, Person, Season
from clubs.selectors.scoreboard import Scoreboard
from clubs.selectors.seasons import Seasons

Ranked = list[tuple[int, list[Person]]]


def seed_source(event: Event) -> Event | Season | None:
    return Seasons(event.club).of(event.seed_day) if event.seed_day else event.seed_event


def seed_table(event: Event) -> Ranked:
    """The rank and the people of each row in the table that seeds this event, as it stands now."""
    source = seed_source(event)
    if isinstance(source, Season):
        rows = Seasons(event.club).table_of(source).rows
        return [(total.rank, [person]) for person, total in rows]
    standings = Scoreboard(source).standings if source else []
    return [(row.rank, entry.people) for entry, row in standings if row.took_part]


def possible_entries(event: Event) -> Ranked:
    """The entries that this event could take from the table that seeds it, the best first."""
    table = seed_table(event)
    if not event.has_pairs:
        return [(rank, [person]) for rank, people in table for person in people]
    if isinstance(source := seed_source(event), Season):
        return _regular_pairs(source, table)
    return [(rank, people) for rank, people in table if people[1:]]


def _regular_pairs(season: Season, table: Ranked) -> Ranked:
    """The pairs that played together most often, with nobody in two, by the sum of their ranks."""
    placed = {person.pk: (rank, person) for rank, (person,) in table}
    entries = Entry.objects.filter(event__in=Seasons(season.club).table_of(season).counted)
    played = entries.exclude(partner=None).exclude(rank=None).values_list("person", "partner")
    pairs = []
    for ids, _nights in Counter(tuple(sorted(pair)) for pair in played).most_common():
        if placed.keys() >= set(ids):
            ranks, people = zip(*map(placed.pop, ids), strict=True)
            pairs.append((sum(ranks), list(people)))
    return sorted(pairs, key=lambda pair: pair[0])


def ranked_field(board: Scoreboard) -> list[int]:
    """The entries to pair next, the best first. Ties go by a lot that is the same at every try."""
    event, field = board.event, sorted(board.field)
    Random(f"{event.code} {event.paired}").shuffle(field)
    if event.paired or not event.is_seeded:
        ranks = {entry.pk: row.rank for entry, row in board.standings}
        return sorted(field, key=ranks.__getitem__)
    table = seed_table(event)
    ranks = {person.pk: rank for rank, people in table for person in people}

    def seed(entry: int) -> int:
        return sum(ranks.get(pk, len(table) + 1) for pk in board.entries[entry].people_ids)

    return sorted(field, key=seed)
