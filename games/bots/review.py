"""Grading a decision on what its player could know. docs/bots.md gives the method."""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.bots.endgame import solve
from games.bots.positions import margins
from games.bots.search import effect_of, real_choices, try_moves
from games.rules import SeatView

PLAYOUTS = 2000
FEWEST_GUESSES = 200
CLEAR_GAP = 3
"""In standard errors. Three, because the best of several noisy estimates is flattered."""
SMALLEST_MISTAKE = 2
ACCURACY_SCALE = 3
"""The loss, in points, at which a decision's accuracy has fallen to 1/e."""


class Shortfall(NamedTuple):
    """How many points a move is worth less than the best one, and the standard error of that."""

    points: float
    error: float

    @property
    def is_mistake(self) -> bool:
        return self.points >= SMALLEST_MISTAKE and self.points > CLEAR_GAP * self.error


def is_decision(view: SeatView) -> bool:
    return len(real_choices(view)) > 1


def shortfalls(view: SeatView) -> dict[str, Shortfall]:
    """How far each legal move falls short. The same view always gives the same figures."""
    if exact := solve(view):
        return {str(move): Shortfall(max(exact.values()) - exact[move], 0) for move in exact}
    moves = real_choices(view)
    guesses = max(PLAYOUTS // len(moves), FEWEST_GUESSES)
    points = try_moves(view, moves, Random(len(view.history)), guesses=guesses)
    results = margins(points, view.rules.side_of(view.seat or 0))
    gaps = results[results.mean(axis=1).argmax()] - results
    by_effect = {
        effect_of(view, move): Shortfall(
            round(float(gap.mean()), 2), round(float(gap.std(ddof=1)) / math.sqrt(guesses), 2)
        )
        for move, gap in zip(moves, gaps, strict=True)
    }
    return {str(move): by_effect[effect_of(view, move)] for move in view.legal_moves}


def all_shortfalls(views: Sequence[SeatView]) -> list[dict[str, Shortfall]]:
    return [shortfalls(view) for view in views]


def accuracy(losses: Sequence[float]) -> float:
    """A player's accuracy in per cent: 100 if every decision was the best."""
    return 100 * fmean(math.exp(-loss / ACCURACY_SCALE) for loss in losses)
