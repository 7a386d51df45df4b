"""The strongest bot: one network shortlists moves and plays them out, and another judges them."""

from random import Random

import numpy as np

from games.bots.chances import chances_around, likeliest_to_win
from games.bots.endgame import solved_move
from games.bots.master import master
from games.bots.network.history import History
from games.bots.network.networks import networks_for
from games.bots.network.search import Effort, guess_deals, look_ahead, steadied
from games.bots.search import real_choices
from games.bots.styles import chances_of_greedy
from games.rules import Move, SeatView
from games.rules.options import DUEL_SEATS, TEAM_SEATS

EFFORTS = {
    DUEL_SEATS: Effort(guesses=800, playouts=1200, turns=2),
    TEAM_SEATS: Effort(guesses=1200, playouts=2400, turns=2),
}
SHORTLIST = 4
WORTH_A_LOOK = 5
"""A move that the player network rates this many points below its best is not played out."""


def grandmaster(view: SeatView, rng: Random) -> Move:
    """Under rules that no network has learned, Grandmaster plays just as Master does."""
    if (networks := networks_for(view.rules)) is None:
        return master(view, rng)
    moves = real_choices(view)
    if len(moves) == 1:
        return moves[0]
    if (solved := solved_move(view)) is not None:
        return solved
    history = History(view, networks)
    ratings = history.ratings(moves)
    best = np.argsort(-ratings)[:SHORTLIST]
    # The ratings count only points, and the last round of a match may call for a gamble.
    trusts_ratings = view.rounds_left != 0
    if trusts_ratings:
        best = best[ratings[best] > ratings.max() - WORTH_A_LOOK]
    if len(moves := [moves[number] for number in best]) == 1:
        return moves[0]
    generator, effort = np.random.default_rng(rng.getrandbits(64)), EFFORTS[view.rules.players]
    guessed = guess_deals(view, history, generator, effort.guesses, greedy=chances_of_greedy(view))
    forecast, _ = look_ahead(view, history, moves, guessed, effort=effort, rng=generator)
    margins = forecast.for_seat(view.seat or 0).margin.reshape(len(moves), -1)
    if trusts_ratings:
        margins = steadied(margins, ratings[best])
    return moves[likeliest_to_win(chances_around(view, margins, forecast.spread), margins)]
