"""What each network is shown. Seats are listed from the mover on, and values are about 0 to 1."""

import numpy as np

from games.bots.bits import Floats, Ints, count, tables_for
from games.bots.network.clues import TILES, Clues, Reading, flags_of
from games.bots.positions import Plays, Positions
from games.rules import DrawRule, Tile, TileSet

TABLES = tables_for(TileSet.DOUBLE_SIX)
_HALVES = TileSet.DOUBLE_SIX.halves
PAIRS = np.array([[TABLES.tiles.index(Tile.of(a, b)) for a in _HALVES] for b in _HALVES])
"""Two open ends are numbered like the tile that has those two halves."""
_KINDS = np.array([TABLES.matadors, *TABLES.ordinary_fits[1 : len(_HALVES)]])
"""The kinds of tile that an end can need: the matadors, and the ordinary tiles for each number."""
_DOUBLES = [TABLES.tiles.index(Tile(half, half)) for half in _HALVES]
"""Each double is of one kind only, so what is known of it stands for its whole kind."""


def fitting_or_any(at: Positions, which: Ints) -> Ints:
    """The tiles that fit in each position. Before the opening, every tile does."""
    is_opening = at.unplayed.take(which) == TABLES.every_tile
    return np.where(is_opening, TABLES.every_tile, at.fitting(which))


def player_inputs(at: Positions, clues: Clues, seat: int, which: Ints) -> Floats:
    """A row for each position, made of the seat's own hand and of what is public."""
    order = _seats_from(seat, at)
    hand, fitting = at.hands[seat].take(which), fitting_or_any(at, which)
    unseen, sizes = at.unplayed.take(which) ^ hand, count(at.hands.take(which, axis=1)[order]).T
    ends = 1 << PAIRS[at.ends[0].take(which), at.ends[1].take(which)]
    known = clues.taken(which)
    # This is roughly the chance that a seat holds a tile, under each reading of its plays.
    chances = sizes[:, 1:, None, None] - known.ruled_out[:, order[1:]]
    chances *= (flags_of(unseen) / count(unseen)[:, None].astype(np.float32))[:, None, None]
    masks = np.stack([hand, unseen, ends, hand & fitting], axis=1)
    return _rows(
        flags_of(np.concatenate([masks, known.played[:, order]], axis=1)),
        2 * chances,
        known.ruled_out[:, seat, Reading.NOTHING, _DOUBLES] / sizes[:, :1],
        count(masks[:, :2, None] & _KINDS) / 2,
        (hand[:, None] & _KINDS) != 0,
        (unseen[:, None] & _KINDS) == 0,
        TABLES.pips(masks[:, :2]) / (20, 50),
        TABLES.pips(unseen) / count(unseen) * sizes[:, 1] / 20 - TABLES.pips(hand) / 20,
        sizes / 4,
        sizes[:, :, None] == (1, 2),
        known.is_leader[:, order],
        known.may_be_greedy[:, order],
        fitting == TABLES.every_tile,
        *_boneyard(at, which),
    )


def critic_inputs(at: Positions, clues: Clues, seat: int, plays: Plays) -> Floats:
    """A row for each play, made of every hand and the ends as they are just after that play."""
    order, which = _seats_from(seat, at), plays.position
    hands = at.hands.take(which, axis=1)[order].T.copy()
    sizes = count(hands)
    ruled_out = clues.ruled_out[:, :, Reading.NOTHING, _DOUBLES].take(which, axis=0)[:, order]
    boneyard = at.unplayed.take(which) ^ hands.sum(axis=1)
    hands[:, 0] ^= plays.tile
    places = np.column_stack([hands, boneyard])
    playable = (
        places & (TABLES.fits.take(plays.leaves) | TABLES.fits.take(plays.other_end))[:, None]
    )
    ends, pips = 1 << PAIRS[plays.leaves, plays.other_end], TABLES.pips(places)
    of_each_kind = count(places[:, :, None] & _KINDS)
    return _rows(
        flags_of(np.column_stack([places, ends, playable[:, 1]])),
        ruled_out / sizes[:, :, None],
        of_each_kind / np.float32(2),
        of_each_kind == 0,
        count(playable) / 2,
        playable == 0,
        (playable & ~TABLES.matadors) == 0,
        pips / 25,
        (pips[:, 1:-1:2].sum(axis=1) - pips[:, :-1:2].sum(axis=1)) / 15,
        count(hands) / 4,
        count(hands)[:, :, None] == (0, 1, 2),
        at.is_greedy.take(which, axis=1)[order].T,
        *_boneyard(at, which),
    )


def _seats_from(seat: int, at: Positions) -> Ints:
    return np.arange(seat, seat + at.rules.players) % at.rules.players


def _boneyard(at: Positions, which: Ints) -> tuple[np.ndarray, ...]:
    size = at.tiles_to_draw(which)
    draws_on = at.rules.draw == DrawRule.UNTIL_PLAYABLE
    return size / 7, size == 0, size % 2, np.full(len(which), draws_on), size / 7 * draws_on


def _rows(*parts: np.ndarray) -> Floats:
    """Put the parts side by side. The first axis of each is the row."""
    columns = [part.reshape(len(part), -1) for part in parts]
    return np.concatenate(columns, axis=1, dtype=np.float32)


PLAYER_OUTPUTS = 2 * TILES


def outputs_for(plays: Plays) -> Ints:
    """The two outputs of the player that add up to a play's rating: for its tile, and its ends."""
    tiles = count(plays.tile - 1).astype(np.int64)
    return np.stack([tiles, TILES + PAIRS[plays.leaves, plays.other_end]], axis=1)
