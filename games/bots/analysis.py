"""The one analysis: a seat's view goes in, and every legal move comes out with its worth.

Hints, reviews, retries, the analysis board and the lessons all use it, so they cannot disagree.
docs/study.md gives the method.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots.bits import Ints
from games.bots.endgame import solve
from games.bots.master import winning_chances
from games.bots.positions import margins
from games.bots.reasons import CLEAR_GAP, Reason, ReasonKind, reason
from games.bots.search import effect_of, real_choices
from games.bots.trials import run_trials, standard_error
from games.rules import SeatView, TileSet

SMALLEST_MISTAKE = 2
WORTH_A_REASON = 0.5
"""A move that loses fewer points than this is as good as the best, and needs no explaining."""
ACCURACY_SCALE = {TileSet.DOUBLE_SIX: 3, TileSet.DOUBLE_NINE: 10}
"""The loss, in points, at which accuracy has fallen to 1/e. It grows with a round's usual score."""
SMALLEST_LOSS = 0.1
LEAST_KEPT = 0.25
"""The least share of the gaps between moves that is kept, so that the moves keep their order."""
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
    moves = real_choices(view)
    exact = solve(view, most_positions=MOST_SOLVED)
    trials = [] if exact else run_trials(view, moves, seed)
    outcomes = [_points_of(view, exact[m]) for m in moves] if exact else [t.points for t in trials]
    rated = _rate(view, np.stack(outcomes, axis=1))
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
    effects = {move: effect_of(view, move) for move in view.legal_moves}
    return best_first(
        {
            str(move): rated[number]._replace(reason=reasons[number])
            for number in order
            for move, effect in effects.items()
            if effect == effects[moves[number]]
        }
    )


def best_first(rated: dict[str, Rated]) -> Analysis:
    """Put moves in order. Of equally good moves, the first is the one that has the reason."""

    def place(move: str) -> tuple[float, float, bool, str]:
        loss, points, _, why = rated[move]
        return loss.points, -(points or 0), why is None, move

    return {move: rated[move] for move in sorted(rated, key=place)}


def _rate(view: SeatView, points: Ints) -> list[Rated]:
    """Each move's worth and shortfall. `points` is indexed by side, move and guess.

    The best move has the highest mean margin. In the last round of a game with a round limit, it
    is instead the move likeliest to win the game, and an equally likely move has no shortfall.
    """
    results = _without_luck(margins(points, view.rules.side_of(view.seat or 0)))
    is_last = view.rounds_left == 0
    chances = winning_chances(view, points).mean(axis=1) if is_last else np.zeros(len(results))
    best = np.lexsort((results.mean(axis=1), chances))[-1]
    rated = []
    for result, chance in zip(results, chances, strict=True):
        gaps = results[best] - result
        lost, error = float(gaps.mean()), standard_error(gaps)
        if is_last:
            lost, error = (0, 0) if chance == chances[best] else (max(lost, SMALLEST_LOSS), error)
        loss = Shortfall(round(lost, 2), round(error, 2))
        rated.append(Rated(loss, round(float(result.mean()), 2), round(standard_error(result), 2)))
    return rated


def _without_luck(results: np.ndarray) -> np.ndarray:
    """Draw the moves' results together, by the share of their spread that luck alone would give.

    Otherwise, where the playouts are few, moves that are equally good would seem far apart.
    `results` is indexed by move and guess.
    """
    usual = results.mean(axis=0)
    gaps = results - usual
    luck, spread = gaps.var(axis=1).mean() / gaps.shape[1], gaps.mean(axis=1).var()
    drawn_in: np.ndarray = usual + gaps * max(1 - luck / spread if spread else 1, LEAST_KEPT)
    return drawn_in


def _points_of(view: SeatView, margin: int) -> Ints:
    """A solved duel's margin as each side's points, in the shape of a trial with one guess."""
    points: Ints = np.maximum([[-margin], [margin]] if view.seat else [[margin], [-margin]], 0)
    return points


def accuracy(losses: Sequence[float], tile_set: TileSet) -> float:
    """A player's accuracy in per cent: 100 if every decision was the best."""
    return 100 * fmean(math.exp(-loss / ACCURACY_SCALE[tile_set]) for loss in losses)
