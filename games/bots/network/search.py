"""Trying each move in guessed deals, which the networks weigh and then play out."""

from typing import NamedTuple

import numpy as np

from games.bots.bits import Floats
from games.bots.inference import Guesses, sample
from games.bots.network.forecast import Forecast
from games.bots.network.history import History
from games.bots.network.playouts import ShortPlayouts
from games.bots.positions import Positions
from games.bots.search import TRIES_A_GUESS, make_each_move, spread_over
from games.rules import Move, SeatView

RATING_ERROR = 1
"""The player network's rating of a move is usually off by about this many points."""


class Effort(NamedTuple):
    guesses: int
    """How many guessed deals the player network weighs."""
    playouts: int
    """How many playouts the moves share."""
    turns: int
    """How many turns a playout takes after the move. After one more play, the critic is asked."""


def guess_deals(
    view: SeatView,
    history: History,
    rng: np.random.Generator,
    size: int,
    *,
    greedy: np.ndarray | None = None,
) -> Positions:
    """Deals that fit the view, each as often as it explains the other seats' moves."""
    guesses = Guesses(view, rng, TRIES_A_GUESS * size, heeds_lead=True, greedy=greedy)
    drawn = sample(guesses.weight, size, rng)
    if guesses.weight.any():
        drawn = drawn[sample(history.weights(guesses, drawn), size, rng)]
    return guesses.positions(drawn)


def look_ahead(
    view: SeatView,
    history: History,
    moves: list[Move],
    guessed: Positions,
    *,
    effort: Effort,
    rng: np.random.Generator,
) -> tuple[Forecast, ShortPlayouts]:
    """Play each move out in the same guessed deals. The forecast lists the moves in turn."""
    copies = spread_over(guessed, len(moves), effort.playouts)
    playouts = ShortPlayouts(copies, history.clues_now(len(copies.turn)), history.networks, rng)
    make_each_move(view, moves, playouts)
    return playouts.forecast(turns=effort.turns), playouts


def steadied(margins: np.ndarray, ratings: Floats) -> np.ndarray:
    """Blend the playouts' margins, by move and guess, with the player network's ratings.

    Each counts by how exact it is. The margins' scatter is scaled to match, so that their standard
    error is that of the blend.
    """
    expected = margins.mean(axis=0) + (ratings - ratings.mean())[:, None]
    surprises = margins - expected
    luck = surprises.var(axis=1).mean() / surprises.shape[1]
    kept, usual = RATING_ERROR**2 / (RATING_ERROR**2 + luck), surprises.mean(axis=1, keepdims=True)
    blend: np.ndarray = expected + kept * usual + np.sqrt(kept) * (surprises - usual)
    return blend
