"""Tiles, and the two sets that the game is played with."""

import re
from enum import IntEnum
from typing import NamedTuple

from games.rules.errors import UnreadableError, gettext_noop, quote

BLANK = 0
HALVES_PATTERN = r"([0-9])[-|]([0-9])"


class Tile(NamedTuple):
    low: int
    high: int

    @classmethod
    def of(cls, one: int, other: int) -> "Tile":
        return cls(one, other) if one <= other else cls(other, one)

    @property
    def pips(self) -> int:
        return self.low + self.high

    @property
    def is_double(self) -> bool:
        return self.low == self.high

    @property
    def lead_rank(self) -> tuple[bool, int, int]:
        """Sort key for who leads, by rule 3: doubles, then most pips, then the higher half."""
        return self.is_double, self.pips, self.high

    def __str__(self) -> str:
        return f"{self.low}-{self.high}"


class TileSet(IntEnum):
    """A set of dominoes. Its value is its highest half, which is how a record names it.

    >>> nine = TileSet(9)
    >>> len(nine.tiles), nine.total, sorted(map(str, nine.matadors))
    (55, 10, ['0-0', '1-9', '2-8', '3-7', '4-6', '5-5'])
    """

    DOUBLE_SIX = 6
    DOUBLE_NINE = 9

    def __init__(self, highest: int) -> None:
        self.halves = range(highest + 1)
        self.tiles = tuple(Tile(low, high) for low in self.halves for high in self.halves[low:])
        self.pips = sum(tile.pips for tile in self.tiles)
        # Rule 4: two touching halves add up to the total.
        self.total = highest + 1
        # Rule 5: the matadors are the double blank, and the tiles that make the total alone.
        self.matadors = frozenset(tile for tile in self.tiles if tile.pips in (BLANK, self.total))


ALL_TILES = TileSet.DOUBLE_SIX.tiles
"""The tiles of the standard game."""


def parse_tile(text: str) -> Tile:
    """Read a tile, with its halves in either order.

    >>> parse_tile("4|2")
    Tile(low=2, high=4)
    """
    match = re.fullmatch(HALVES_PATTERN, text)
    if match is None:
        raise UnreadableError(
            gettext_noop("%(text)s is not a tile. Tiles look like 2-3."), text=quote(text)
        )
    return Tile.of(int(match[1]), int(match[2]))
