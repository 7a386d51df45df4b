"""The rules as look-up tables: a group of tiles is a bit mask, and an open end is a small number.

Every table is computed from `games.rules`, so the two cannot disagree.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.baselines import greedy_weight
from games.rules import End, Placement, Tile, TileSet, Train

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]

# A table with an entry for every mask would be far too large, so masks are looked up in pieces.
_PIECE_BITS = 14
_PIECE = (1 << _PIECE_BITS) - 1
_BITS_OF_PIECE = (np.arange(_PIECE + 1)[:, None] >> np.arange(_PIECE_BITS)) & 1
_SET_BIT_PLACES = np.argsort(-_BITS_OF_PIECE, axis=1, kind="stable").astype(np.int8).ravel()


def count(masks: Ints) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(masks)
    return counts


def nth_bit(masks: Ints, n: Ints) -> Ints:
    """Each mask's nth set bit, counting from 0. An empty mask gives 0. Masks have up to 56 bits."""
    place, is_wide = np.zeros_like(masks), masks.max(initial=0) >> 2 * _PIECE_BITS
    for width in (2 * _PIECE_BITS, _PIECE_BITS) if is_wide else (_PIECE_BITS,):
        below = count(masks >> place & (1 << width) - 1)
        is_above = n >= below
        place, n = place + width * is_above, n - below * is_above
    place += _SET_BIT_PLACES.take((masks >> place & _PIECE) * _PIECE_BITS + n)
    bits: Ints = masks & (1 << place)
    return bits


class Ways(NamedTuple):
    """Every way to add a tile to an end."""

    listed: tuple[tuple[tuple[int, int], ...], ...]
    """For each end, a pair for each play: the tile's bit, and the end that the play leaves open."""
    bits: Ints
    leaves: Ints
    """`bits` and `leaves` hold the pairs of `listed` as arrays, with a row for each end. A row is
    filled up with draws, which have no bit and leave the end as it is. It has at least one."""
    by_tile: Ints
    """The end that a play leaves open, indexed by end, tile and which way round the tile lies."""


class SetTables:
    """The look-up tables for one set of tiles. Get them from `tables_for`."""

    def __init__(self, tile_set: TileSet) -> None:
        self._tile_set = tile_set
        # The tiles are in Greedy's order, so that Greedy's choice is a mask's lowest bit.
        self.tiles = sorted(tile_set.tiles, key=lambda t: greedy_weight(t, tile_set), reverse=True)
        self.bit = {tile: 1 << index for index, tile in enumerate(self.tiles)}
        self.every_tile = self.mask_of(self.tiles)
        self.matadors = self.mask_of(tile_set.matadors)
        weights = {tile: greedy_weight(tile, tile_set) for tile in self.tiles}
        self.preferred_to = {
            tile: self.mask_of(other for other in self.tiles if weights[other] > weight)
            for tile, weight in weights.items()
        }
        """For each tile, a mask of the tiles that Greedy would play sooner."""
        # An end is coded as an index into `ends`. The pairs are matadors that lie crosswise.
        self.ends: list[tuple[int, ...]] = [(half,) for half in tile_set.halves]
        self.ends += sorted(tile for tile in tile_set.matadors if not tile.is_double)
        self.fits = np.array([self.mask_of(self._showing(end, True).fitting) for end in self.ends])
        self.ordinary_fits = self.fits & ~self.matadors
        self.shown = np.array([np.mean(end) for end in self.ends], np.float32)
        self.blanks = self.mask_of(tile for tile in self.tiles if not tile.low)
        self.ways = {crosswise: self._ways(crosswise) for crosswise in (False, True)}
        pips = [tile.pips for tile in self.tiles] + [0] * (-len(self.tiles) % _PIECE_BITS)
        self._pips_of_piece = np.array(pips).reshape(-1, _PIECE_BITS) @ _BITS_OF_PIECE.T

    def mask_of(self, tiles: Iterable[Tile]) -> int:
        return sum(self.bit[tile] for tile in tiles)

    def ends_of(self, train: Train) -> tuple[int, int]:
        left, right = map(self.ends.index, train.shown)
        return left, right

    def fitting(self, train: Train) -> int:
        """A mask of every tile of the set that fits a train."""
        if train.opening is None:
            return self.every_tile
        left, right = self.ends_of(train)
        return int(self.fits[left] | self.fits[right])

    def pips(self, masks: Ints) -> Ints:
        first, *others = self._pips_of_piece
        total: Ints = first.take(masks & _PIECE)
        for number, piece in enumerate(others, start=1):
            total += piece.take(masks >> number * _PIECE_BITS & _PIECE)
        return total

    def _showing(self, end: tuple[int, ...], crosswise: bool) -> Train:
        return Train(Tile(end[0], end[-1]), crosswise=crosswise, tile_set=self._tile_set)

    def _ways(self, crosswise: bool) -> Ways:
        listed = []
        by_tile = np.zeros((len(self.ends), len(self.tiles), 2), np.int64)
        for code, end in enumerate(end for end in self.ends if crosswise or len(end) == 1):
            train, found = self._showing(end, crosswise), []
            for index, tile in enumerate(self.tiles):
                moves = [m for m in train.placements(tile) if isinstance(m, Placement)]
                left = [self.ends_of(train.after(m))[0] for m in moves if m.end is End.LEFT]
                found += [(self.bit[tile], leaves) for leaves in left]
                by_tile[code, index] = (left[0], left[-1]) if left else 0
            listed.append(tuple(found))
        width = max(map(len, listed)) + 1
        rows = np.array(
            [[*row, *[(0, end)] * (width - len(row))] for end, row in enumerate(listed)]
        )
        return Ways(tuple(listed), rows[..., 0].copy(), rows[..., 1].copy(), by_tile)


# The cache saves 99% of the CPU for a decision by Club.
@cache
def tables_for(tile_set: TileSet) -> SetTables:
    return SetTables(tile_set)
