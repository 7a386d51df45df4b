"""The rules as look-up tables: a set of tiles is a bit mask, and an open end is a small number.

Every table is computed from `games.rules`, so the two cannot disagree.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.baselines import greedy_weight
from games.rules import ALL_TILES, End, Placement, Tile, Train
from games.rules.tiles import HIGHEST_HALF

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]

TILES = tuple(sorted(ALL_TILES, key=greedy_weight, reverse=True))
"""The tiles in Greedy's order of preference, so that Greedy's choice is a mask's lowest bit."""
BIT = {tile: 1 << index for index, tile in enumerate(TILES)}
ENDS = (*((half,) for half in range(HIGHEST_HALF + 1)), (1, 6), (2, 5), (3, 4))
"""What an end can show; an end is coded as an index here. The pairs are crosswise matadors."""
NO_TILE = len(TILES)

_HALF_BITS = len(TILES) // 2
_LOW_HALF = (1 << _HALF_BITS) - 1


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum(BIT[tile] for tile in tiles)


def ends_of(train: Train) -> tuple[int, int]:
    return ENDS.index(train.shows(End.LEFT)), ENDS.index(train.shows(End.RIGHT))


def _train_showing(end: tuple[int, ...], *, crosswise: bool) -> Train:
    return Train(Tile(end[0], end[-1]), crosswise=crosswise)


EVERY_TILE = mask_of(TILES)
MATADORS = mask_of(tile for tile in TILES if tile.is_matador)
FITS = np.array(
    [mask_of(t for t in TILES if _train_showing(end, crosswise=True).placements(t)) for end in ENDS]
)
_BITS_OF_HALF = (np.arange(_LOW_HALF + 1)[:, None] >> np.arange(_HALF_BITS)) & 1
_SET_BIT_PLACES = np.argsort(-_BITS_OF_HALF, axis=1, kind="stable").astype(np.int8).ravel()
_PIPS = np.array([tile.pips for tile in TILES]).reshape(2, -1) @ _BITS_OF_HALF.T


def pips(masks: Ints) -> Ints:
    total: Ints = _PIPS[0].take(masks & _LOW_HALF) + _PIPS[1].take(masks >> _HALF_BITS)
    return total


def count(masks: Ints) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(masks)
    return counts


def nth_bit(masks: Ints, n: Ints) -> Ints:
    """Each mask's nth set bit, counting from 0. An empty mask gives 0."""
    low = masks & _LOW_HALF
    in_low = count(low)
    is_high = n >= in_low
    half = np.where(is_high, masks >> _HALF_BITS, low)
    place = _SET_BIT_PLACES.take(half * _HALF_BITS + n - in_low * is_high) + _HALF_BITS * is_high
    bits: Ints = masks & (1 << place)
    return bits


class Ways(NamedTuple):
    """Every way to add a tile to an end."""

    listed: tuple[tuple[tuple[int, int], ...], ...]
    """For each end, a pair for each play: the tile's bit, and the end that the play leaves open."""
    bits: Ints
    leaves: Ints
    """`bits` and `leaves` hold the pairs of `listed` as zero-padded arrays, with a row per end."""
    by_tile: Ints
    """The end that a play leaves open, indexed by end, tile and which way round the tile lies."""


def _ways(*, crosswise: bool) -> Ways:
    listed = []
    by_tile = np.zeros((len(ENDS), NO_TILE, 2), np.int64)
    for code, end in enumerate(ENDS if crosswise else ENDS[: HIGHEST_HALF + 1]):
        train, found = _train_showing(end, crosswise=crosswise), []
        for index, tile in enumerate(TILES):
            moves = [m for m in train.placements(tile) if isinstance(m, Placement)]
            left = [ends_of(train.after(move))[0] for move in moves if move.end is End.LEFT]
            found += [(BIT[tile], leaves) for leaves in left]
            by_tile[code, index] = (left[0], left[-1]) if left else 0
        listed.append(tuple(found))
    width = max(map(len, listed))
    padded = np.array([[*found, *[(0, 0)] * (width - len(found))] for found in listed])
    return Ways(tuple(listed), padded[..., 0].copy(), padded[..., 1].copy(), by_tile)


WAYS = {crosswise: _ways(crosswise=crosswise) for crosswise in (False, True)}
"""The ways to play at each end, keyed by whether matadors lie crosswise."""
