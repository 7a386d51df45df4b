"""Playing many positions to the end of the round at once."""

from collections.abc import Callable
from itertools import cycle

import numpy as np

from games.bots import instinct
from games.bots.bits import Flags, Floats, Ints, count
from games.bots.positions import Plays, Positions
from games.rules import DrawRule

Judge = Callable[[Positions, int, Plays], Floats]


class Playouts:
    """Plays out a batch of positions. Each seat in turn moves in all those that wait for it."""

    def __init__(
        self, positions: Positions, rng: np.random.Generator, judge: Judge = instinct.rate_plays
    ) -> None:
        self.positions, self._rng, self._judge = positions, rng, judge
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

    def _choose(self, seat: int, plays: Plays) -> Ints:
        """The index of the play that the seat makes in each position, where it is not Greedy."""
        return best_in_each_position(plays.position, self._judge(self.positions, seat, plays))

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
        fits, hand, is_stuck = at.fitting(which), at.hands[seat], self._note_turn(seat, which)
        stuck = which[is_stuck]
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
            self._play_by_choice(seat, able[~is_greedy])

    def _note_turn(self, seat: int, which: Ints) -> Flags:
        """Note that the seat's turn has come. Returns whether it has no tile that fits."""
        at = self.positions
        is_stuck: Flags = (at.hands[seat].take(which) & at.fitting(which)) == 0
        self.can_play_next[seat, which] |= ~(is_stuck | self._has_had_turn[seat].take(which))
        self._has_had_turn[seat, which] = True
        return is_stuck

    def _play_by_choice(self, seat: int, which: Ints) -> None:
        plays = legal_plays(self.positions, seat, which)
        self.make(seat, plays.taken(self._choose(seat, plays)))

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
        leaves = at.tables.ways[at.rules.crosswise].by_tile[
            at.ends[end, which], count(tile - 1), way
        ]
        return Plays(which, tile, leaves, at.ends[1 - end, which])


def legal_plays(at: Positions, seat: int, which: Ints) -> Plays:
    """Every play that the seat can make in these positions, whose trains have been opened."""
    ways, ends = at.tables.ways[at.rules.crosswise], at.ends.take(which, axis=1).T.ravel()
    tiles = ways.bits.take(ends, axis=0)
    is_legal = (tiles & at.hands[seat].take(which).repeat(2)[:, None]) != 0
    # When both ends are the same, skip the second: its plays would be duplicates.
    is_legal[1::2][ends[::2] == ends[1::2]] = False
    if at.rules.free_draw:
        is_legal[::2, -1] = at.tiles_to_draw(which) > 0
    found = np.flatnonzero(is_legal)
    end = found // tiles.shape[1]
    leaves = ways.leaves.take(ends, axis=0).take(found)
    return Plays(which.take(end >> 1), tiles.take(found), leaves, ends.take(end ^ 1))


def groups_of(position: Ints) -> tuple[Ints, Ints]:
    """For plays that are grouped by position: where each group starts, and each play's group."""
    is_first = np.ones(len(position), np.bool_)
    is_first[1:] = position[1:] != position[:-1]
    return np.flatnonzero(is_first), is_first.cumsum() - 1


def best_in_each_position(position: Ints, ratings: Floats) -> Ints:
    """The index of the best-rated play in each position. Plays must be grouped by position."""
    starts, group = groups_of(position)
    best = np.maximum.reduceat(ratings, starts).take(group)
    chosen: Ints = np.maximum.reduceat(np.arange(len(ratings)) * (ratings == best), starts)
    return chosen


def softmax(position: Ints, ratings: np.ndarray) -> np.ndarray:
    """Each play's chance in its position, where a rating higher by 1 is e times as likely."""
    starts, group = groups_of(position)
    odds = np.exp(ratings - np.maximum.reduceat(ratings, starts)[group])
    chances: np.ndarray = odds / np.bincount(group, odds)[group]
    return chances
