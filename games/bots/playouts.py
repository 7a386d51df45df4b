"""Playing many positions to the end of the round at once. Seats draw only when they must."""

from collections.abc import Callable

import numpy as np

from games.bots import instinct
from games.bots.bits import FITS, WAYS, Floats, Ints, count
from games.bots.positions import Plays, Positions
from games.rules import DrawRule

Judge = Callable[[Positions, int, Plays], Floats]


class Playouts:
    """Plays out a batch of positions in step: it is always the same seat's turn in all of them."""

    def __init__(
        self, positions: Positions, rng: np.random.Generator, judge: Judge = instinct.rate_plays
    ) -> None:
        self.positions, self._rng, self._judge = positions, rng, judge
        self._ways = WAYS[positions.rules.crosswise]

    def finish(self, seat: int) -> Ints:
        """Play every position to the end, starting with this seat. Returns each side's points."""
        live = np.arange(len(self.positions.unplayed))
        while len(live := self.unfinished(live)):
            self.take_turn(seat, live)
            seat = (seat + 1) % self.positions.rules.players
        return self.positions.points()

    def unfinished(self, which: Ints) -> Ints:
        """The indexes in `which` of the positions whose round has not ended, by rule 8."""
        at = self.positions
        can_play = (at.unplayed.take(which) & at.fitting(which)) != 0
        goes_on = at.hands.take(which, axis=1).all(axis=0) & (
            can_play | (at.boneyard_size.take(which) > 0)
        )
        remaining: Ints = which[goes_on]
        return remaining

    def take_turn(self, seat: int, which: Ints) -> None:
        at = self.positions
        fits, hand = at.fitting(which), at.hands[seat]
        is_stuck = (hand.take(which) & fits) == 0
        stuck, wanted = which[is_stuck], fits[is_stuck]
        at.lacked[seat, stuck] |= wanted
        at.last_lacked[seat, stuck] = wanted
        stuck = self.draw(seat, stuck)
        if at.rules.draw == DrawRule.UNTIL_PLAYABLE:
            while len(stuck):
                stuck = self.draw(seat, stuck[(hand.take(stuck) & at.fitting(stuck)) == 0])
            is_stuck = (hand.take(which) & fits) == 0
        able = which[~is_stuck]
        is_greedy = at.is_greedy[seat].take(able)
        if is_greedy.any():
            self._play_greedily(seat, able[is_greedy])
        if not is_greedy.all():
            self._play_by_instinct(seat, able[~is_greedy])

    def draw(self, seat: int, which: Ints) -> Ints:
        """Draw a tile for the seat in each position. Returns the positions that had a tile left."""
        at = self.positions
        which = which[at.boneyard_size.take(which) > 0]
        at.boneyard_size[which] -= 1
        at.hands[seat, which] |= at.boneyard[at.boneyard_size.take(which), which]
        return which

    def _play_greedily(self, seat: int, which: Ints) -> None:
        at = self.positions
        playable = at.hands[seat].take(which) & at.fitting(which)
        tile = playable & -playable
        end, way = self._rng.integers(2, size=(2, len(which)))
        end ^= (FITS.take(at.ends[end, which]) & tile) == 0
        leaves = self._ways.by_tile[at.ends[end, which], count(tile - 1), way]
        self.lay(seat, Plays(which, tile, leaves, at.ends[1 - end, which]))

    def _play_by_instinct(self, seat: int, which: Ints) -> None:
        at = self.positions
        ends = at.ends.take(which, axis=1).T.ravel()
        tiles = self._ways.bits.take(ends, axis=0)
        is_held = (tiles & at.hands[seat].take(which).repeat(2)[:, None]) != 0
        # When both ends are the same, skip the second: its plays would be duplicates.
        is_held[1::2][ends[::2] == ends[1::2]] = False
        found = np.flatnonzero(is_held)
        end = found // tiles.shape[1]
        leaves = self._ways.leaves.take(ends, axis=0).take(found)
        plays = Plays(which.take(end >> 1), tiles.take(found), leaves, ends.take(end ^ 1))
        chosen = best_in_each_position(plays.position, self._judge(at, seat, plays))
        self.lay(seat, Plays(*(column.take(chosen) for column in plays)))

    def lay(self, seat: int, plays: Plays) -> None:
        """Make the plays. The new end is always stored first, as left and right do not matter."""
        at, which = self.positions, plays.position
        at.hands[seat, which] ^= plays.tile
        at.unplayed[which] ^= plays.tile
        at.ends[0, which], at.ends[1, which] = plays.leaves, plays.other_end


def best_in_each_position(position: Ints, ratings: Floats) -> Ints:
    """The index of the best-rated play in each position. Plays must be grouped by position."""
    is_first = np.empty(len(position), np.bool_)
    is_first[0], is_first[1:] = True, position[1:] != position[:-1]
    starts = np.flatnonzero(is_first)
    best = np.maximum.reduceat(ratings, starts).take(is_first.cumsum() - 1)
    chosen: Ints = np.maximum.reduceat(np.arange(len(ratings)) * (ratings == best), starts)
    return chosen
