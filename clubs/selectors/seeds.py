"""The order of an event's entries for pairing, and where a knockout's seeds come from."""

from random import Random

from clubs.models import Event, Person, Season
from clubs.selectors.scoreboard import Scoreboard
from clubs.selectors.seasons import Seasons


def seed_source(event: Event) -> Event | Season | None:
    return Seasons(event.club).of(event.seed_day) if event.seed_day else event.seed_event


def seed_table(event: Event) -> list[tuple[int, list[Person]]]:
    """The rank and the people of each row in the table that seeds this event, as it stands now."""
    source = seed_source(event)
    if isinstance(source, Season):
        rows = Seasons(event.club).table_of(source).rows
        return [(total.rank, [person]) for person, total in rows]
    standings = Scoreboard(source).standings if source else []
    return [(row.rank, entry.people) for entry, row in standings if row.took_part]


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
