"""Playing many positions to the end of the round at once."""

from collections.abc import Callable
from itertools import cycle

import numpy as np

from games.bots import instinct
from games.bots.bits import Floats, Ints, count
from games.bots.positions import Plays, Positions
from games.rules import DrawRule

Judge = Callable[[Positions, int, Plays], Floats]


class Playouts:
    """Plays out a batch of positions. Each seat in turn moves in all those that wait for it."""

    def __init__(
        self, positions: Positions, rng: np.random.Generator, judge: Judge = instinct.rate_plays
    ) -> None:
        self.positions, self._rng, self._judge = positions, rng, judge
        self._ways = positions.tables.ways[positions.rules.crosswise]
        self.can_play_next = np.zeros_like(positions.is_greedy)
        """For each seat, whether it got another turn, and had a tile that fitted on that turn."""
        self._has_had_turn = np.zeros_like(positions.is_greedy)

    def finish(self) -> Ints:
        """Play every position to the end. Returns each side's points."""
        at, seats = self.positions, cycle(range(self.positions.rules.players))
        live = self._unfinished(np.arange(len(at.turn)))
        while len(live):
            seat = next(seats)
            if len(waiting := live[at.turn.take(live) == seat]):
                self._move(seat, waiting)
                live = self._unfinished(live)
        return at.points()

    def make(self, seat: int, plays: Plays) -> None:
        """Make the plays. The new end is always stored first, as left and right do not matter."""
        at, which = self.positions, plays.position
        at.hands[seat, which] ^= plays.tile
        at.unplayed[which] ^= plays.tile
        at.ends[0, which], at.ends[1, which] = plays.leaves, plays.other_end
        at.turn[which] = (seat + 1) % at.rules.players
        if not plays.tile.all():
            drawing = which[plays.tile == 0]
            self._note_lack(seat, drawing, at.fitting(drawing))
            self._draw(seat, drawing)
            if at.rules.draw == DrawRule.UNTIL_PLAYABLE:
                at.turn[drawing] = seat

    def _unfinished(self, which: Ints) -> Ints:
        """The indexes in `which` of the positions whose round has not ended, by rule 8."""
        at = self.positions
        hands = at.hands.take(which, axis=1)
        can_play = (hands & at.fitting(which)).any(axis=0)
        remaining: Ints = which[hands.all(axis=0) & (can_play | (at.tiles_to_draw(which) > 0))]
        return remaining

    def _move(self, seat: int, which: Ints) -> None:
        """Make a seat's forced draws or pass, and then any move that it chooses."""
        at = self.positions
        fits, hand = at.fitting(which), at.hands[seat]
        is_stuck = (hand.take(which) & fits) == 0
        stuck = which[is_stuck]
        self.can_play_next[seat, which] |= ~(is_stuck | self._has_had_turn[seat].take(which))
        self._has_had_turn[seat, which] = True
        at.turn[stuck] = (seat + 1) % at.rules.players
        self._note_lack(seat, stuck, fits[is_stuck])
        if at.rules.draw == DrawRule.UNTIL_PLAYABLE:
            self._draw_until_playable(seat, stuck)
            is_stuck = (hand.take(which) & fits) == 0
        else:
            self._draw(seat, stuck)
        able = which[~is_stuck]
        is_greedy = at.is_greedy[seat].take(able)
        if is_greedy.any():
            self.make(seat, self._greedy_plays(seat, able[is_greedy]))
        if not is_greedy.all():
            self.make(seat, self._judged_plays(seat, able[~is_greedy]))

    def _note_lack(self, seat: int, which: Ints, wanted: Ints) -> None:
        at = self.positions
        at.lacked[seat, which] |= wanted
        at.last_lacked[seat, which] = wanted

    def _draw(self, seat: int, which: Ints) -> None:
        """Draw a tile for the seat, in each position that has a tile to draw."""
        at = self.positions
        which = which[at.tiles_to_draw(which) > 0]
        at.boneyard_size[which] -= 1
        at.hands[seat, which] |= at.boneyard[at.boneyard_size.take(which), which]

    def _draw_until_playable(self, seat: int, which: Ints) -> None:
        """Draw down to the first tile that the seat has just lacked, or else to the reserve."""
        at, sizes = self.positions, self.positions.boneyard_size.take(which)
        places = np.arange(sizes.max(initial=0))[:, None]
        left = at.boneyard[: len(places)].take(which, axis=1) * (places < sizes)
        fit = (left & at.last_lacked[seat].take(which)) != 0
        at.boneyard_size[which] = last = (places * fit).max(axis=0, initial=at.rules.reserve)
        at.hands[seat, which] |= (left * (places >= last)).sum(axis=0)

    def _greedy_plays(self, seat: int, which: Ints) -> Plays:
        at = self.positions
        playable = at.hands[seat].take(which) & at.fitting(which)
        tile = playable & -playable
        end, way = self._rng.integers(2, size=(2, len(which)))
        end ^= (at.tables.fits.take(at.ends[end, which]) & tile) == 0
        leaves = self._ways.by_tile[at.ends[end, which], count(tile - 1), way]
        return Plays(which, tile, leaves, at.ends[1 - end, which])

    def _judged_plays(self, seat: int, which: Ints) -> Plays:
        at = self.positions
        ends = at.ends.take(which, axis=1).T.ravel()
        tiles = self._ways.bits.take(ends, axis=0)
        is_legal = (tiles & at.hands[seat].take(which).repeat(2)[:, None]) != 0
        # When both ends are the same, skip the second: its plays would be duplicates.
        is_legal[1::2][ends[::2] == ends[1::2]] = False
        if at.rules.free_draw:
            is_legal[::2, -1] = at.tiles_to_draw(which) > 0
        found = np.flatnonzero(is_legal)
        end = found // tiles.shape[1]
        leaves = self._ways.leaves.take(ends, axis=0).take(found)
        plays = Plays(which.take(end >> 1), tiles.take(found), leaves, ends.take(end ^ 1))
        chosen = best_in_each_position(plays.position, self._judge(at, seat, plays))
        return Plays(*(column.take(chosen) for column in plays))


def best_in_each_position(position: Ints, ratings: Floats) -> Ints:
    """The index of the best-rated play in each position. Plays must be grouped by position."""
    is_first = np.empty(len(position), np.bool_)
    is_first[0], is_first[1:] = True, position[1:] != position[:-1]
    starts = np.flatnonzero(is_first)
    best = np.maximum.reduceat(ratings, starts).take(is_first.cumsum() - 1)
    chosen: Ints = np.maximum.reduceat(np.arange(len(ratings)) * (ratings == best), starts)
    return chosen
