"""The strongest level: instinct shortlists moves, and playouts choose among them."""

from random import Random

import numpy as np

from games.bots.bits import Ints
from games.bots.endgame import solve
from games.bots.search import first_impressions, real_choices, try_moves
from games.rules import DRAW, Move, Rules, SeatView

PLAYOUTS = 1200
SHORTLIST = 5
USUAL_POINTS = {2: 15, 3: 34, 4: 46}
"""What the side that wins a round scores, by the number of sides."""


def master(view: SeatView, rng: Random) -> Move:
    moves = real_choices(view)
    if len(moves) == 1:
        return moves[0]
    if margins := solve(view):
        return max(margins, key=lambda move: margins[move])
    impressions = dict(zip(moves, first_impressions(view, moves), strict=True))
    moves.sort(key=lambda move: (move != DRAW, -impressions[move]))
    moves = moves[:SHORTLIST]
    points = try_moves(view, moves, rng, guesses=PLAYOUTS // len(moves))
    scores = points + np.array(view.scores)[:, None, None]
    chances = winning_chances(view.rules, scores)[view.rules.side_of(view.seat or 0)].mean(axis=1)
    return moves[int(chances.argmax())]


def winning_chances(rules: Rules, scores: Ints) -> np.ndarray:
    """Each side's chance, taking the game as a race whose spread is the root of its length."""
    rounds_needed = (rules.target - scores) / USUAL_POINTS[rules.sides] + 0.7
    has_won = scores >= rules.target
    spread = np.sqrt(np.maximum(rounds_needed, 0.7).mean(axis=0) * 1.2)
    odds = np.where(has_won.any(axis=0), has_won, np.exp(-np.maximum(rounds_needed, 0) / spread))
    chances: np.ndarray = odds / odds.sum(axis=0)
    return chances
