"""The one analysis: a seat's view goes in, and every legal move comes out with its worth.

Hints, reviews, retries, the analysis board and the lessons all use it, so they cannot disagree.
docs/study.md gives the method.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots.chances import chances_around
from games.bots.endgame import solve
from games.bots.reasons import CLEAR_GAP, Reason, ReasonKind, reason
from games.bots.search import moves_by_effect, real_choices
from games.bots.trials import run_trials, standard_error
from games.rules import SeatView, TileSet

SMALLEST_MISTAKE = 2
WORTH_A_REASON = 0.5
"""A move that loses fewer points than this is as good as the best, and needs no explaining."""
ACCURACY_SCALE = {TileSet.DOUBLE_SIX: 3, TileSet.DOUBLE_NINE: 10}
"""The loss, in points, at which accuracy has fallen to 1/e. It grows with a round's usual score."""
SMALLEST_LOSS = 0.1
MOST_SOLVED = 25_000
"""The exact solver gives up after this many positions, so that playouts can answer in time."""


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


class Rated(NamedTuple):
    """What the analysis finds for one move."""

    loss: Shortfall
    points: float | None = None
    """The expected margin of the round. A stored review may have only the loss."""
    error: float = 0
    """The standard error of `points`."""
    reason: Reason | None = None
    """Why the best move beats this move or, for the best move itself, why it beats another."""


Analysis = dict[str, Rated]
"""Every legal move by its notation, best first."""


def is_decision(view: SeatView) -> bool:
    return len(real_choices(view)) > 1


def analyse(view: SeatView, seed: int = 0) -> Analysis:
    """Rate every legal move. The same view and seed always give the same analysis."""
    choices = moves_by_effect(view)
    moves = [alike[0] for alike in choices]
    exact = solve(view, most_positions=MOST_SOLVED)
    trials = [] if exact else run_trials(view, moves, seed)
    if exact:
        results = np.array([[exact[move]] for move in moves], float)
        chances = chances_around(view, results, 0)
    else:
        results = np.array([trial.margin for trial in trials])
        chances = np.array([trial.chance for trial in trials])
    rated = _rate(results, chances.mean(axis=1) if view.rounds_left == 0 else None)
    order = sorted(range(len(moves)), key=lambda n: (rated[n].loss.points, -(rated[n].points or 0)))
    best = order[0]

    def why_worse(number: int) -> Reason | None:
        if rated[number].loss.points < WORTH_A_REASON:
            return None
        if not exact:
            return reason(view, trials[best], trials[number])
        better, worse = moves[best], moves[number]
        return Reason(ReasonKind.SOLVED, str(better), str(worse), exact[better], exact[worse])

    reasons = {number: why_worse(number) for number in order}
    fallback = Reason(ReasonKind.CLOSE if len(moves) > 1 else ReasonKind.ONLY)
    reasons[best] = next(filter(None, reasons.values()), fallback)
    return best_first(
        {str(move): rated[n]._replace(reason=reasons[n]) for n in order for move in choices[n]}
    )


def best_first(rated: dict[str, Rated]) -> Analysis:
    """Put moves in order. Of equally good moves, the first is the one that has the reason."""

    def place(move: str) -> tuple[float, float, bool, str]:
        loss, points, _, why = rated[move]
        return loss.points, -(points or 0), why is None, move

    return {move: rated[move] for move in sorted(rated, key=place)}


def _rate(results: np.ndarray, chances: np.ndarray | None) -> list[Rated]:
    """Each move's worth and shortfall. `results` holds margins, by move and guess.

    The best move has the highest mean margin. In the last round of a game with a round limit, the
    moves' `chances` of winning the game decide instead, and an equally likely move loses nothing.
    """
    means = results.mean(axis=1)
    best = np.lexsort((means,) if chances is None else (means, chances))[-1]
    rated = []
    for number, result in enumerate(results):
        gaps = results[best] - result
        lost, error = float(gaps.mean()), standard_error(gaps)
        if chances is not None:
            is_as_likely = chances[number] == chances[best]
            lost, error = (0, 0) if is_as_likely else (max(lost, SMALLEST_LOSS), error)
        loss = Shortfall(round(lost, 2), round(error, 2))
        rated.append(Rated(loss, round(float(result.mean()), 2), round(standard_error(result), 2)))
    return rated


def accuracy(losses: Sequence[float], tile_set: TileSet) -> float:
    """A player's accuracy in per cent: 100 if every decision was the best."""
    return 100 * fmean(math.exp(-loss / ACCURACY_SCALE[tile_set]) for loss in losses)
