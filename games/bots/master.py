"""The Master bot: the instinct network shortlists moves, and playouts choose among them."""

from random import Random

from games.bots.chances import likeliest_to_win, winning_chances
from games.bots.endgame import solved_move
from games.bots.positions import margins
from games.bots.search import instinct_ratings, real_choices, try_moves
from games.rules import Move, SeatView

PLAYOUTS = 1200
DEEP_BONEYARD = 20
"""With this many tiles to draw, luck swamps the playouts, and instinct alone chooses better."""
SHORTLIST = 5


def master(view: SeatView, rng: Random) -> Move:
    moves = real_choices(view)
    if len(moves) == 1:
        return moves[0]
    if (solved := solved_move(view)) is not None:
        return solved
    impressions = dict(zip(moves, instinct_ratings(view, moves), strict=True))
    moves = sorted(moves, key=lambda move: -impressions[move])[:SHORTLIST]
    if view.tiles_to_draw >= DEEP_BONEYARD:
        return moves[0]
    points = try_moves(view, moves, rng, guesses=PLAYOUTS // len(moves))
    lead = margins(points, view.rules.side_of(view.seat or 0))
    return moves[likeliest_to_win(winning_chances(view, points), lead)]
