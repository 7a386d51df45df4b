"""The four kinds of move, and their notation."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.rules.errors import UnreadableError, gettext_noop, quote
from games.rules.tiles import HALVES_PATTERN, Tile

MAX_MOVE_LENGTH = 16

_TILE_MOVE = re.compile(f"([lr]?){HALVES_PATTERN}")


class End(StrEnum):
    LEFT = "L"
    RIGHT = "R"


@dataclass(frozen=True, slots=True)
class Opening:
    """The first tile of a round. Its low half faces left."""

    tile: Tile

    def __str__(self) -> str:
        return str(self.tile)


class Placement(NamedTuple):
    """A tile added to an end: one half touches the train, and the other is left open."""

    end: End
    touching: int
    open: int

    @property
    def tile(self) -> Tile:
        return Tile.of(self.touching, self.open)

    def __str__(self) -> str:
        return f"{self.end}{self.touching}-{self.open}"


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


Move = Opening | Placement | Draw | Pass
DRAW = Draw()
PASS = Pass()


def parse_move(text: str) -> Move:
    """Parse one move, written in upper or lower case.

    >>> [str(parse_move(text)) for text in ("3-2", "l5|2", "DRAW")]
    ['2-3', 'L5-2', 'draw']
    """
    word = text.strip().lower()
    if word == str(DRAW):
        return DRAW
    if word == str(PASS):
        return PASS
    match = _TILE_MOVE.fullmatch(word) if len(word) <= MAX_MOVE_LENGTH else None
    if match is None:
        raise UnreadableError(
            gettext_noop("%(text)s is not a move. Moves look like 2-3, L5-2, R4-6, draw or pass."),
            text=quote(text),
        )
    first, second = int(match[2]), int(match[3])
    if match[1]:
        return Placement(End(match[1].upper()), first, second)
    return Opening(Tile.of(first, second))
