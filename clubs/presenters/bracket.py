"""A knockout's bracket, as a column of boxes for each stage."""

from typing import NamedTuple

from clubs.presenters.rows import Row, Side, rows_of
from clubs.presenters.words import stage_name
from clubs.selectors.scoreboard import Scoreboard

MOST_COLUMNS = 5
"""A bracket shows only its last stages, because earlier ones would not fit a screen."""


class Box(NamedTuple):
    sides: list[Side]
    """The sides that are known so far."""
    row: Row | None = None
    """The match, once it has been paired."""


class Column(NamedTuple):
    title: str
    boxes: list[Box]


def bracket(board: Scoreboard) -> list[Column]:
    last = board.event.stages or 0
    return [_column(board, stage) for stage in range(1, last + 1)[-MOST_COLUMNS:]]


def _column(board: Scoreboard, stage: int) -> Column:
    boxes = {
        slot: Box([Side(str(board.entries[pk])) for pk in entries])
        for slot, entries in board.going_through(stage - 1).items()
    }
    boxes |= {row.match.slot: Box(row.sides, row) for row in rows_of(board, board.stage(stage))}
    slots = range(1 << ((board.event.stages or 0) - stage))
    return Column(stage_name(board.event, stage), [boxes.get(slot, Box([])) for slot in slots])
