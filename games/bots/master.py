"""The strongest bot: the instinct network shortlists moves, and playouts choose among them."""

from random import Random

import numpy as np

from games.bots.bits import Ints
from games.bots.endgame import solve
from games.bots.positions import margins
from games.bots.search import instinct_ratings, real_choices, try_moves
from games.rules import Move, SeatView, TileSet

PLAYOUTS = 1200
DEEP_BONEYARD = 20
"""With this many tiles to draw, luck swamps the playouts, and instinct alone chooses better."""
SHORTLIST = 5
TIE_BREAK = 1e-9
USUAL_POINTS = {
    TileSet.DOUBLE_SIX: {2: 15, 3: 34, 4: 46},
    TileSet.DOUBLE_NINE: {2: 50, 3: 110, 4: 130, 5: 160, 6: 140, 7: 185, 8: 175},
}
"""The typical score of a round's winner, by the set and the number of sides."""


def master(view: SeatView, rng: Random) -> Move:
    moves = real_choices(view)
    if len(moves) == 1:
        return moves[0]
    if exact := solve(view):
        return max(exact, key=lambda move: exact[move])
    impressions = dict(zip(moves, instinct_ratings(view, moves), strict=True))
    moves = sorted(moves, key=lambda move: -impressions[move])[:SHORTLIST]
    if view.tiles_to_draw >= DEEP_BONEYARD:
        return moves[0]
    points = try_moves(view, moves, rng, guesses=PLAYOUTS // len(moves))
    # The margin only breaks ties, as when the last round can no longer change who wins.
    lead = margins(points, view.rules.side_of(view.seat or 0))
    return moves[int((winning_chances(view, points) + lead * TIE_BREAK).mean(axis=1).argmax())]


def winning_chances(view: SeatView, points: Ints) -> np.ndarray:
    """The seat's chance of winning the game, for each outcome of the round in `points`.

    The game is modelled as a race, whose spread grows with the square root of the rounds left.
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
