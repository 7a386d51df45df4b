"""Whole games between two ways of playing, and how sure a win rate is."""

import math
from collections.abc import Callable
from random import Random

from games.bots.baselines import Bot
from games.rules import Game, Move, Rules, SeatView

Z_95 = 1.96

Contender = Callable[[Game, Random], Move]
"""Chooses the move for the seat whose turn it is."""


def as_contender(bot: Bot) -> Contender:
    return lambda game, rng: bot(SeatView.to_act(game), rng)


def wins_game(own: Contender, rival: Contender, rules: Rules, *, seed: str, number: int) -> bool:
    """Whether `own`, playing one side, wins game `number` against `rival`, who plays the others.

    With one seed, games in a row have the same deals, and `own` takes each side in turn. A seat
    with only one legal move is not asked.
    """
    deals, side = divmod(number, rules.sides)
    dealer, rng = Random(f"deals {seed} {deals}"), Random(f"moves {seed} {number}")
    game = Game(rules)
    while game.winner is None:
        game = game.dealt(dealer.sample(rules.set.tiles, len(rules.set.tiles)))
        while moves := game.round.legal_moves:
            contender = own if rules.side_of(game.round.turn) == side else rival
            game = game.after(contender(game, rng) if len(moves) > 1 else moves[0])
    return game.winner == side


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate."""
    rate, spread = wins / games, Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return max(centre - half, 0), min(centre + half, 1)
