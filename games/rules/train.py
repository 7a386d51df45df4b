"""The line of played tiles, and what fits its ends."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from games.rules.moves import End, Opening, Placement
from games.rules.tiles import ALL_TILES, BLANK, SEVEN, Tile


@dataclass(frozen=True)
class Train:
    """An opening tile, and an arm on each side of it in playing order.

    >>> train = Train(Tile(2, 3))
    >>> train.needs(End.LEFT), [str(move) for move in train.placements(Tile(4, 5))]
    ((5,), ['L5-4', 'R4-5'])
    """

    opening: Tile | None = None
    left: tuple[Placement, ...] = ()
    right: tuple[Placement, ...] = ()
    crosswise: bool = False

    def arm(self, end: End) -> tuple[Placement, ...]:
        return self.left if end is End.LEFT else self.right

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self.opening is None:
            return ()
        return (self.opening, *(move.tile for move in self.left + self.right))

    def lies_across(self, tile: Tile) -> bool:
        return self.crosswise and tile.is_matador

    def shows(self, end: End) -> tuple[int, ...]:
        """The number open at an end; both halves of a matador that lies across."""
        if self.opening is None:
            return ()
        if arm := self.arm(end):
            tile, half = arm[-1].tile, arm[-1].open
        else:
            tile = self.opening
            half = tile.low if end is End.LEFT else tile.high
        return tuple(sorted(set(tile))) if self.lies_across(tile) else (half,)

    def needs(self, end: End) -> tuple[int, ...]:
        """Rules 4 and 6: the halves that make seven at an end. Empty means matadors only."""
        return self.needed[end is End.RIGHT]

    @cached_property
    def needed(self) -> tuple[tuple[int, ...], ...]:
        """What the left end needs, and the right. With no opening, any tile will do instead."""
        return tuple(_make_seven(self.shows(end)) for end in End)

    def placements(self, tile: Tile) -> tuple[Opening | Placement, ...]:
        """Every way in which a tile can join the train."""
        if self.opening is None:
            return (Opening(tile),)
        return _placements(tile, self.needed, self.crosswise)

    @cached_property
    def is_dead(self) -> bool:
        """Whether nothing can ever fit again. Anyone can tell this from the train alone."""
        played = set(self.tiles)
        return not any(self.placements(tile) for tile in ALL_TILES if tile not in played)

    def after(self, move: Opening | Placement) -> "Train":
        if isinstance(move, Opening):
            return replace(self, opening=move.tile)
        if move.end is End.LEFT:
            return Train(self.opening, (*self.left, move), self.right, self.crosswise)
        return Train(self.opening, self.left, (*self.right, move), self.crosswise)


@cache
def _make_seven(halves: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(SEVEN - half for half in halves if half != BLANK))


@cache
def _placements(
    tile: Tile, needs: tuple[tuple[int, ...], ...], crosswise: bool
) -> tuple[Placement, ...]:
    """A tile's placements, cached because there are few cases and every move asks about many."""
    one_way = tile.is_double or (crosswise and tile.is_matador)
    ways = [(tile.low, tile.high)] if one_way else [tile, (tile.high, tile.low)]
    return tuple(
        Placement(end, touching, open_)
        for end, needed in zip(End, needs, strict=True)
        for touching, open_ in ways
        if tile.is_matador or touching in needed
    )
