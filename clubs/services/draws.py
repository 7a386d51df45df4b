"""Handing an event's history to its format's pairing. Nothing here writes to the database."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from accounts.people.blocking import blocked_pairs
from clubs.models import Format
from clubs.pairing import knockout
from clubs.pairing.drive import drive
from clubs.pairing.matching import Pairs
from clubs.pairing.round_robin import round_robin
from clubs.pairing.swiss import swiss
from clubs.pairing.tables import open_tables
from clubs.selectors.scoreboard import Scoreboard

Sides = list[list[int]]
Draw = dict[int, Sides]
"""The sides of each match in a stage, by the match's slot."""


def drawing(board: Scoreboard, field: list[int]) -> Callable[[], Draw]:
    """A function that pairs the `field`, which is ranked. It is slow, but needs no database."""
    event = board.event
    if event.is_knockout:
        slots = board.going_through(event.paired) if event.paired else knockout.first_stage(field)
        return lambda: {slot: _singly(entries) for slot, entries in slots.items()}
    ahead = (event.stages or 0) - event.paired
    left_out = [match.entry_ids[0] for match in board.matches if not match.is_contest]
    if event.format == Format.DRIVE:
        past = [(tuple(match.sides[0]), tuple(match.sides[1])) for match in board.contests]
        apart = _apart(board, field)
        pair = partial(drive, field, past=past, rests=left_out, apart=apart, stages_left=ahead)
        return lambda: _with_the_rest([list(map(list, sides)) for sides in pair()], field)
    find = _finding_tables(board, field, byes=left_out, stages_left=ahead)
    return lambda: _with_the_rest(list(map(_singly, find())), field)


def _finding_tables(
    board: Scoreboard, field: list[int], *, byes: list[int], stages_left: int
) -> Callable[[], Sequence[Sequence[int]]]:
    event, met = board.event, board.met
    if event.format == Format.ROUND_ROBIN:
        return partial(round_robin, sorted(field), met=met)
    if event.has_open_tables:
        past = [tuple(match.entry_ids) for match in board.contests]
        return partial(open_tables, field, usual=event.rules.sides, past=past)
    wins, apart = {entry.pk: row.wins for entry, row in board.standings}, _apart(board, field)
    return lambda: swiss(field, wins, met=met, byes=byes, apart=apart, stages_left=stages_left)[0]


def _apart(board: Scoreboard, field: list[int]) -> Pairs:
    """The entries in an online event whose players block each other."""
    online = field if board.event.is_online else ()
    entry_of = {player.pk: entry for entry in online for player in board.entries[entry].players}
    return {frozenset(map(entry_of.__getitem__, pair)) for pair in blocked_pairs(entry_of)}


def _singly(entries: Iterable[int]) -> Sides:
    return [[entry] for entry in entries]


def _with_the_rest(matches: list[Sides], field: list[int]) -> Draw:
    """These matches, and then a match with one side for each entry that is in none of them."""
    alone = sorted(set(field).difference(*(side for sides in matches for side in sides)))
    return dict(enumerate([*matches, *([[entry]] for entry in alone)]))
