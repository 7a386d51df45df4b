"""A side's chance of winning the game, from the scores and from how the round ends."""

from statistics import NormalDist

import numpy as np

from games.rules import SeatView, TileSet

USUAL_POINTS = {
    TileSet.DOUBLE_SIX: {2: 15, 3: 34, 4: 46},
    TileSet.DOUBLE_NINE: {2: 50, 3: 110, 4: 130, 5: 160, 6: 140, 7: 185, 8: 175},
}
"""The typical score of a round's winner, by the set and the number of sides."""
TIE_BREAK = 1e-9
_BELL = np.array([NormalDist().inv_cdf(tenths / 10) for tenths in range(1, 10)])
_BELL /= np.abs(_BELL).mean()
"""Equally likely distances from the middle of a bell curve, whose average distance is 1."""


def winning_chances(view: SeatView, points: np.ndarray) -> np.ndarray:
    """The seat's chance of winning the game, for each outcome of the round in `points`.

    `points` has three axes, of which the first is the side. The game is modelled as a race, whose
    spread grows with the square root of the rounds left.
    """
    rules, scores = view.rules, points + np.array(view.scores)[:, None, None]
    if view.rounds_left == 0:
        odds = scores == scores.max(axis=0)
    else:
        rounds_needed = (rules.target - scores) / USUAL_POINTS[rules.set][rules.sides] + 0.7
        variance = np.maximum(rounds_needed, 0.7).mean(axis=0) * 1.2
        if view.rounds_left:
            variance = np.minimum(variance, view.rounds_left / rules.sides)
        has_won, pace = scores >= rules.target, -np.maximum(rounds_needed, 0) / np.sqrt(variance)
        odds = np.where(has_won.any(axis=0), has_won, np.exp(pace))
    chances: np.ndarray = odds[rules.side_of(view.seat or 0)] / odds.sum(axis=0)
    return chances


def chances_around(view: SeatView, margin: np.ndarray, spread: np.ndarray | int) -> np.ndarray:
    """The seat's chance of winning a game of two sides, from a rough margin for the round."""
    possible = margin.ravel() + _BELL[:, None] * np.maximum(spread, 0).ravel()
    sign = -1 if view.rules.side_of(view.seat or 0) else 1
    points = np.maximum([sign * possible, -sign * possible], 0)
    chances: np.ndarray = winning_chances(view, points).mean(axis=0).reshape(margin.shape)
    return chances


def likeliest_to_win(chances: np.ndarray, margins: np.ndarray) -> int:
    """The best move's index, from arrays by move and guess.

    The margin only breaks ties, as when the last round can no longer change who wins.
    """
    return int((chances + margins * TIE_BREAK).mean(axis=1).argmax())
