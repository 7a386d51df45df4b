"""Rounds that the networks play among themselves, and the lessons that they draw from them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.bots.bits import Floats, Ints
from games.bots.network.clues import TILES, Clues, flags_of
from games.bots.network.forecast import Forecast, margin_of
from games.bots.network.inputs import TABLES, critic_inputs, outputs_for, player_inputs
from games.bots.network.networks import Networks, critic_units, pips_after
from games.bots.network.playouts import NetworkPlayouts, opening_plays
from games.bots.playouts import Playouts, best_in_each_position, groups_of, softmax
from games.bots.positions import Plays, Positions
from games.rules import Rules

TEMPERATURE = 0.25
"""A play that is rated this many points lower than another is made 1/e times as often."""
EXPLORATION = 0.08
"""The share of plays that are made at random, so that the critic learns what poor ones cost."""
TRACE = 0.5
"""How much the critic learns from what really happened next, rather than from its next forecast."""

_LEAD_RANKS = np.argsort(sorted(range(TILES), key=lambda n: TABLES.tiles[n].lead_rank))


class CriticLessons(NamedTuple):
    """A row for each play that was made."""

    inputs: Floats
    targets: Floats


class PlayerLessons(NamedTuple):
    """`inputs` has a row for each decision. The other arrays have a row for each possible play."""

    inputs: Floats
    decision: Ints
    outputs: Ints
    worth: np.ndarray
    """The margin that the critic expects after the play."""
    chance: np.ndarray


@dataclass
class _Turn:
    """One seat's plays in many rounds. The last axis of each table is the round."""

    seat: int
    rounds: Ints
    inputs: Floats
    pips: Ints
    expected: np.ndarray
    """The forecast before the choice, as a table."""
    after: np.ndarray
    """The forecast after the play that was made."""
    trust: np.ndarray
    """How far what followed shows the player's real play. It is near 0 after a random blunder."""


def deal(rules: Rules, rounds: int, rng: np.random.Generator) -> Positions:
    """Deal a batch of rounds, by rules 2 and 3. It is the leader's turn to open in each."""
    deck = 1 << rng.permuted(np.tile(np.arange(TILES), (rounds, 1)), axis=1).T
    dealt = rules.players * rules.hand_size
    hands = deck[:dealt].reshape(rules.players, -1, rounds).sum(axis=1)
    return Positions(
        rules=rules,
        turn=(flags_of(hands) * _LEAD_RANKS).max(axis=2).argmax(axis=0),
        hands=hands,
        ends=np.zeros((2, rounds), np.int64),
        unplayed=np.full(rounds, TABLES.every_tile),
        boneyard=deck[dealt:],
        boneyard_size=np.full(rounds, TILES - dealt),
        lacked=np.zeros_like(hands),
        last_lacked=np.zeros_like(hands),
        is_greedy=np.zeros(hands.shape, np.bool_),
    )


class Match(NetworkPlayouts):
    """Whole rounds. Where side 1 is not Greedy, `rival` plays it, or else Club if that is None."""

    def __init__(
        self, dealt: Positions, own: Networks, rival: Networks | None, rng: np.random.Generator
    ) -> None:
        super().__init__(dealt, Clues.at_the_deal(dealt.turn, dealt.rules.players), own, rng)
        self._sides = (own, rival)

    def play(self) -> np.ndarray:
        """Play every round, and return side 0's margin in each."""
        at = self.positions
        for seat, leads in enumerate(self.clues.is_leader.T):
            hands = at.hands[seat] * leads
            self.make(seat, opening_plays((hands & -hands) * at.is_greedy[seat]))
            if len((plays := opening_plays(hands * ~at.is_greedy[seat])).tile):
                self.make(seat, plays.taken(self._choose(seat, plays)))
        self.finish()
        return margin_of(TABLES.pips(at.hands))

    def _choose(self, seat: int, plays: Plays) -> Ints:
        if (networks := self._sides[seat % 2]) is None:
            return Playouts._choose(self, seat, plays)
        ratings = networks.rate(self.positions, self.clues, seat, plays)
        return best_in_each_position(plays.position, ratings)


class Practice(Match):
    """A match that records the turns of the seats that are learning."""

    def __init__(
        self, dealt: Positions, own: Networks, rival: Networks, rng: np.random.Generator
    ) -> None:
        super().__init__(dealt, own, rival, rng)
        self._turns: list[_Turn] = []
        self._decisions: list[PlayerLessons] = []

    def lessons(self) -> tuple[CriticLessons, PlayerLessons]:
        """Play every round, and return what each network should have said in them."""
        margins = self.play()
        # Going backwards through each round, this is the best estimate yet of how it would end.
        ending = Forecast.of_ended(self.positions).table
        targets = []
        for turn in reversed(self._turns):
            target = ending[:, turn.rounds]
            ending[:, turn.rounds] = turn.expected + TRACE * turn.trust * (target - turn.after)
            target[-1] = np.abs(margins[turn.rounds] - Forecast.of_table(turn.after).margin)
            targets.append(_as_outputs(turn, target))
        inputs = np.concatenate([turn.inputs for turn in reversed(self._turns)])
        players = PlayerLessons(*map(np.concatenate, zip(*self._decisions, strict=True)))
        return CriticLessons(inputs, np.concatenate(targets, dtype=np.float32)), players

    def _choose(self, seat: int, plays: Plays) -> Ints:
        at, clues, networks = self.positions, self.clues, self._networks
        if self._sides[seat % 2] is not networks:
            return super()._choose(seat, plays)
        starts, group = groups_of(plays.position)
        choices = np.bincount(group)[group]
        chance = softmax(group, networks.rate(at, clues, seat, plays) / TEMPERATURE)
        explored = (1 - EXPLORATION) * chance + EXPLORATION / choices
        made = best_in_each_position(group, np.log(explored) + self._rng.gumbel(size=len(group)))
        forecast = networks.forecast(at, clues, seat, plays)
        table, chosen = forecast.table, plays.taken(made)
        self._turns.append(
            _Turn(
                seat=seat,
                rounds=chosen.position,
                inputs=critic_inputs(at, clues, seat, chosen),
                pips=pips_after(at, seat, chosen),
                expected=np.add.reduceat(table * chance, starts, axis=1),
                after=table[:, made],
                trust=np.minimum(chance / explored, 1)[made],
            )
        )
        if len(real := np.flatnonzero(choices > 1)):
            worth = forecast.for_seat(seat).margin
            self._record_decisions(seat, plays.taken(real), worth[real], chance[real])
        return made

    def _record_decisions(
        self, seat: int, plays: Plays, worth: np.ndarray, chance: np.ndarray
    ) -> None:
        starts, group = groups_of(plays.position)
        inputs = player_inputs(self.positions, self.clues, seat, plays.position[starts])
        decision = group + sum(len(earlier.inputs) for earlier in self._decisions)
        self._decisions.append(PlayerLessons(inputs, decision, outputs_for(plays), worth, chance))


def _as_outputs(turn: _Turn, ending: np.ndarray) -> np.ndarray:
    """A forecast's table as the critic's outputs. This undoes what `Networks.forecast` does."""
    forecast = Forecast.of_table(ending)
    said = forecast._replace(pips=forecast.pips - turn.pips).for_seat(turn.seat)
    outputs: np.ndarray = said.table.T / critic_units(len(turn.pips))
    return outputs
