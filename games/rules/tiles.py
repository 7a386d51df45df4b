"""The double-six set."""

import re
from typing import NamedTuple

from games.rules.errors import UnreadableError, gettext_noop, quote

BLANK = 0
HIGHEST_HALF = 6
SEVEN = 7
HALVES_PATTERN = r"([0-6])[-|]([0-6])"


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
    def is_matador(self) -> bool:
        """Rule 5: the matadors are the double blank and the three tiles whose pips total seven."""
        return self.pips in (BLANK, SEVEN)

    def __str__(self) -> str:
        return f"{self.low}-{self.high}"


ALL_TILES = tuple(
    Tile(low, high) for low in range(HIGHEST_HALF + 1) for high in range(low, HIGHEST_HALF + 1)
)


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
