"""Playouts in which the player network chooses the moves."""

import numpy as np

from games.bots.bits import Ints, count
from games.bots.network.clues import Clues, flags_of
from games.bots.network.forecast import Forecast
from games.bots.network.inputs import TABLES, fitting_or_any
from games.bots.network.networks import Networks, critic_units
from games.bots.playouts import Playouts, best_in_each_position, legal_plays
from games.bots.positions import Plays, Positions

_HALVES = np.array(TABLES.tiles)
_NOT_STOPPED = -1


class NetworkPlayouts(Playouts):
    """Plays out a batch of positions, and keeps their clues up to date for the networks."""

    def __init__(
        self, positions: Positions, clues: Clues, networks: Networks, rng: np.random.Generator
    ) -> None:
        super().__init__(positions, rng)
        self.clues, self._networks = clues, networks

    def make(self, seat: int, plays: Plays) -> None:
        # A draw or a pass has no tile, and is noted as a lack.
        at, (which, tiles, *_) = self.positions, plays.taken(np.flatnonzero(plays.tile))
        held = count(at.hands[seat].take(which))
        self.clues.note_play(seat, which, tiles, fitting_or_any(at, which), held=held)
        super().make(seat, plays)

    def _choose(self, seat: int, plays: Plays) -> Ints:
        ratings = self._networks.rate(self.positions, self.clues, seat, plays)
        return best_in_each_position(plays.position, ratings)

    def _note_lack(self, seat: int, which: Ints, wanted: Ints) -> None:
        super()._note_lack(seat, which, wanted)
        if len(which):
            held = count(self.positions.hands[seat].take(which) & ~wanted)
            self.clues.note_lack(seat, which, wanted, held=held)

    def _draw_until_playable(self, seat: int, which: Ints) -> None:
        super()._draw_until_playable(seat, which)
        self._note_lack(seat, which, self.positions.fitting(which))


class ShortPlayouts(NetworkPlayouts):
    """Playouts that end early, and leave the rest of the round to the critic."""

    def forecast(self, *, turns: int) -> Forecast:
        """Play `turns` turns and on to the network's next play. Forecast how each round ends."""
        at = self.positions
        self._turns_left, self._stopped_at = turns, np.full(len(at.turn), _NOT_STOPPED)
        self.finish()
        table = np.zeros((len(critic_units(at.rules.players)), len(at.turn)))
        # The last plays are made together, as each call of a network has a cost of its own.
        for seat in range(at.rules.players):
            if len(which := np.flatnonzero(self._stopped_at == seat)):
                plays = legal_plays(at, seat, which)
                plays = plays.taken(self._choose(seat, plays))
                table[:, which] = self._networks.forecast(at, self.clues, seat, plays).table
                Playouts.make(self, seat, plays)
                self._note_turn((seat + 1) % at.rules.players, super()._unfinished(which))
        ended, under_way = Forecast.of_ended(at).table, super()._unfinished(np.arange(len(at.turn)))
        ended[:, under_way] = table[:, under_way]
        return Forecast.of_table(ended)

    def _move(self, seat: int, which: Ints) -> None:
        super()._move(seat, which)
        self._turns_left -= 1

    def _play_by_choice(self, seat: int, which: Ints) -> None:
        if self._turns_left > 0:
            super()._play_by_choice(seat, which)
        else:
            self._stopped_at[which] = seat

    def _unfinished(self, which: Ints) -> Ints:
        return super()._unfinished(which[self._stopped_at.take(which) == _NOT_STOPPED])


def opening_plays(hands: Ints) -> Plays:
    """Every opening in each of a batch of positions, given the leader's hands. 0 is no hand."""
    which, tile = np.nonzero(flags_of(hands))
    return Plays(which, 1 << tile, *_HALVES[tile].T)
