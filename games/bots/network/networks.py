"""The two networks for a kind of table, and how their outputs are read.

The player rates plays from its own seat's view. The critic is shown every hand, and forecasts how
the round will end. In a game, the critic is only ever shown guesses at the hidden tiles.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.bots.bits import Floats, Ints
from games.bots.network.clues import Clues
from games.bots.network.forecast import Forecast
from games.bots.network.inputs import TABLES, critic_inputs, outputs_for, player_inputs
from games.bots.playouts import groups_of
from games.bots.positions import Plays, Positions
from games.rules import DrawRule, Rules

WEIGHTS = Path(__file__).parent.with_name("weights")


class TableKind(StrEnum):
    """The kinds of table that have networks. Each has the Standard book, with either draw rule."""

    DUEL = "duel"
    TEAMS = "teams"

    @property
    def rules(self) -> Rules:
        return Rules(players=4, teams=True) if self is TableKind.TEAMS else Rules()


class Networks(NamedTuple):
    """Each network takes a row of inputs for each case, and gives a row of outputs."""

    player: Callable[[Floats], Floats]
    critic: Callable[[Floats], Floats]

    def rate(self, at: Positions, clues: Clues, seat: int, plays: Plays) -> Floats:
        """The player's rating of each play, in points. Only gaps within a position have meaning."""
        starts, group = groups_of(plays.position)
        has_choice = np.bincount(group) > 1
        ratings = np.zeros(len(group), np.float32)
        if has_choice.any():
            outputs = self.player(
                player_inputs(at, clues, seat, plays.position[starts[has_choice]])
            )
            rated = np.flatnonzero(has_choice[group])
            rows = (has_choice.cumsum() - 1)[group[rated], None]
            ratings[rated] = outputs[rows, outputs_for(plays.taken(rated))].sum(axis=1)
        return ratings

    def forecast(self, at: Positions, clues: Clues, seat: int, plays: Plays) -> Forecast:
        """The critic's forecast for the round after each play."""
        outputs = self.critic(critic_inputs(at, clues, seat, plays))
        said = Forecast.of_table((outputs * critic_units(at.rules.players)).T).for_seat(-seat)
        return said._replace(pips=said.pips + pips_after(at, seat, plays))


def critic_units(seats: int) -> Floats:
    """What 1 stands for in each of the critic's outputs. It learns best with outputs near 1.

    The outputs are a forecast's table for the mover, with the pips that each seat is yet to gain.
    """
    return np.array([*[10] * seats, 1, 1, 10, 10], np.float32)


def pips_after(at: Positions, seat: int, plays: Plays) -> Ints:
    """The pips that each seat holds just after each play."""
    hands = at.hands.take(plays.position, axis=1)
    hands[seat] ^= plays.tile
    return TABLES.pips(hands)


def networks_for(rules: Rules) -> Networks | None:
    """The networks that have learned these rules, if any. The length of the game plays no part."""
    for kind in TableKind:
        usual = kind.rules
        of_a_round = replace(rules, draw=DrawRule.ONE, target=usual.target, round_limit=None)
        if of_a_round in (usual, replace(usual, hand=usual.hand_size)):
            return load(WEIGHTS / f"{kind}.npz")
    return None


@cache
def load(path: Path) -> Networks:
    """Read a file of weights. It holds each network's matrices in order, with biases last."""
    with np.load(path) as file:
        layers = {name: file[name].astype(np.float32) for name in file}
    return Networks(
        *(
            partial(_run, [layer for name, layer in layers.items() if name.startswith(network)])
            for network in Networks._fields
        )
    )


def _run(layers: list[Floats], values: Floats) -> Floats:
    for layer in layers:
        values = values @ layer[:-1]
        values += layer[-1]
        if layer is not layers[-1]:
            np.maximum(values, 0, out=values)
    return values
