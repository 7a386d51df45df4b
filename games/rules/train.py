"""The line of played tiles, and what fits its ends."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property

from games.rules.moves import End, Opening, Placement
from games.rules.options import Rules
from games.rules.tiles import BLANK, Tile, TileSet


@dataclass(frozen=True)
class Train:
    """The played tiles: the opening tile, and the moves made at each end in playing order.

    >>> train = Train(Tile(2, 3))
    >>> train.shows("L"), train.shows("R"), train.needs("R")
    ((2,), (3,), (4,))
    >>> train.needs(End.LEFT), [str(move) for move in train.placements(Tile(4, 5))]
    ((5,), ['L5-4', 'R4-5'])
    """

    opening: Tile | None = None
    left: tuple[Placement, ...] = ()
    right: tuple[Placement, ...] = ()
    crosswise: bool = False
    tile_set: TileSet = TileSet.DOUBLE_SIX

    @classmethod
    def empty(cls, rules: Rules) -> "Train":
        return cls(crosswise=rules.crosswise, tile_set=rules.set)

    def arm(self, end: End) -> tuple[Placement, ...]:
        return self.left if end is End.LEFT else self.right

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self.opening is None:
            return ()
        return (self.opening, *[move.tile for move in self.left + self.right])

    def lies_across(self, tile: Tile) -> bool:
        return self.crosswise and tile in self.tile_set.matadors

    def shows(self, end: End) -> tuple[int, ...]:
        """The number open at an end, or both halves if a matador lies crosswise there."""
        return self.shown[end == End.RIGHT]

    @cached_property
    def shown(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The numbers open at the left end, and those open at the right end."""
        return self._open_after(self.left, End.LEFT), self._open_after(self.right, End.RIGHT)

    def met_by(self, move: Placement) -> tuple[int, ...]:
        """For a move already on the train, the numbers that its end showed just before the move."""
        arm = self.arm(move.end)
        return self._open_after(arm[: arm.index(move)], move.end)

    def _open_after(self, arm: tuple[Placement, ...], end: End) -> tuple[int, ...]:
        if self.opening is None:
            return ()
        if arm:
            tile, half = arm[-1].tile, arm[-1].open
        else:
            tile = self.opening
            half = tile.low if end is End.LEFT else tile.high
        return tuple(sorted(set(tile))) if self.lies_across(tile) else (half,)

    def needs(self, end: End) -> tuple[int, ...]:
        """Rules 4 and 6: the halves that fit an end. Empty means that only matadors do."""
        return self.needed[end == End.RIGHT]

    @cached_property
    def needed(self) -> tuple[tuple[int, ...], ...]:
        """The halves that each end needs, left then right. Both are empty before the opening."""
        (left, right), total = self.shown, self.tile_set.total
        return _to_make(total, left), _to_make(total, right)

    def placements(self, tile: Tile) -> tuple[Opening | Placement, ...]:
        """Every way in which a tile can join the train."""
        if self.opening is None:
            return (Opening(tile),)
        return _placements_by_tile(self.needed, self.crosswise, self.tile_set).get(tile, ())

    @property
    def fitting(self) -> frozenset[Tile]:
        """Every tile of the set that fits the train, including tiles that are already played.

        >>> sorted(map(str, Train(Tile(0, 0)).fitting))
        ['0-0', '1-6', '2-5', '3-4']
        """
        if self.opening is None:
            return frozenset(self.tile_set.tiles)
        return frozenset(_placements_by_tile(self.needed, self.crosswise, self.tile_set))

    @cached_property
    def is_dead(self) -> bool:
        """Whether every tile that fits is already played, so that no tile can ever be added."""
        fitting, on_train = self.fitting, 1 + len(self.left) + len(self.right)
        return len(fitting) <= on_train and fitting.issubset(self.tiles)

    def is_one_choice(self, ways: Iterable[Opening | Placement]) -> bool:
        """Whether all these ways to play a tile leave the same two ends."""
        return len({frozenset(self.after(way).shown) for way in ways}) == 1

    def after(self, move: Opening | Placement) -> "Train":
        if isinstance(move, Opening):
            return replace(self, opening=move.tile)
        left, right = self.left, self.right
        if move.end is End.LEFT:
            left += (move,)
        else:
            right += (move,)
        return Train(self.opening, left, right, self.crosswise, self.tile_set)


def _to_make(total: int, halves: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([total - half for half in reversed(halves) if half != BLANK])


# The cache saves 46% of a move's CPU.
@cache
def _placements_by_tile(
    needs: tuple[tuple[int, ...], ...], crosswise: bool, tile_set: TileSet
) -> dict[Tile, tuple[Placement, ...]]:
    """Map each tile that fits to its placements, given the halves that the two ends need."""

    def placements(tile: Tile) -> tuple[Placement, ...]:
        is_matador = tile in tile_set.matadors
        one_way = tile.is_double or (crosswise and is_matador)
        ways = [(tile.low, tile.high)] if one_way else [tile, (tile.high, tile.low)]
        return tuple(
            Placement(end, touching, open_)
            for end, needed in zip(End, needs, strict=True)
            for touching, open_ in ways
            if is_matador or touching in needed
        )

    return {tile: ways for tile in tile_set.tiles if (ways := placements(tile))}
