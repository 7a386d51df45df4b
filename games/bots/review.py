"""Grading a decision on what its player could know. docs/bots.md gives the method."""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots.bits import Ints
from games.bots.endgame import solve
from games.bots.master import winning_chances
from games.bots.positions import margins
from games.bots.search import effect_of, real_choices, try_moves
from games.rules import Move, SeatView, TileSet

PLAYOUTS = 2000
FEWEST_GUESSES = 200
CLEAR_GAP = 3
"""A mistake must lose over this many standard errors, as the best of noisy estimates runs high."""
SMALLEST_MISTAKE = 2
ACCURACY_SCALE = {TileSet.DOUBLE_SIX: 3, TileSet.DOUBLE_NINE: 10}
"""The loss, in points, at which accuracy has fallen to 1/e. It grows with a round's usual score."""
SMALLEST_LOSS = 0.1


class Shortfall(NamedTuple):
    """How many points worse a move is than the best move, and that estimate's standard error."""

    points: float
    error: float

    @property
    def is_good(self) -> bool:
        return self.points < SMALLEST_MISTAKE

    @property
    def is_mistake(self) -> bool:
        """Whether the move is clearly poor: it is not good, and the loss is too big to be noise."""
        return not self.is_good and self.points > CLEAR_GAP * self.error


def is_decision(view: SeatView) -> bool:
    return len(real_choices(view)) > 1


def shortfalls(view: SeatView) -> dict[str, Shortfall]:
    """Each legal move's shortfall, keyed by its notation. The same view gives the same figures."""
    if exact := solve(view):
        return dict(zip(map(str, exact), _losses(view, _points_of(view, exact)), strict=True))
    moves = real_choices(view)
    guesses = max(PLAYOUTS // len(moves), FEWEST_GUESSES)
    lost = _losses(view, try_moves(view, moves, Random(len(view.history)), guesses=guesses))
    by_effect = {effect_of(view, move): loss for move, loss in zip(moves, lost, strict=True)}
    return {str(move): by_effect[effect_of(view, move)] for move in view.legal_moves}


def _losses(view: SeatView, points: Ints) -> list[Shortfall]:
    """Each move's shortfall against the best move. `points` is indexed by side, move and guess.

    The best move has the highest mean margin. In the last round of a game with a round limit, it
    is instead the move likeliest to win the game, and an equally likely move has no shortfall.
    """
    results = margins(points, view.rules.side_of(view.seat or 0))
    is_last, guesses = view.rounds_left == 0, results.shape[1]
    chances = winning_chances(view, points).mean(axis=1) if is_last else np.zeros(len(results))
    best = np.lexsort((results.mean(axis=1), chances))[-1]
    losses = []
    for gaps, chance in zip(results[best] - results, chances, strict=True):
        lost, error = float(gaps.mean()), float(gaps.std()) / math.sqrt(max(guesses - 1, 1))
        if is_last:
            lost, error = (0, 0) if chance == chances[best] else (max(lost, SMALLEST_LOSS), error)
        losses.append(Shortfall(round(lost, 2), round(error, 2)))
    return losses


def _points_of(view: SeatView, exact: dict[Move, int]) -> Ints:
    """Convert a solved endgame's margins to the shape that `try_moves` returns, with one guess."""
    own = np.array([*exact.values()])[:, None]
    points: Ints = np.maximum([-own, own] if view.seat else [own, -own], 0)
    return points


def accuracy(losses: Sequence[float], tile_set: TileSet) -> float:
    """A player's accuracy in per cent: 100 if every decision was the best."""
    return 100 * fmean(math.exp(-loss / ACCURACY_SCALE[tile_set]) for loss in losses)
