"""Positions from seeded games, for testing bots."""

from random import Random

from games.bots import random_move
from games.rules import Game, SeatView


def decisions(rules, seed, bot=random_move):
    """Each position of one round in which the seat to act has more than one legal move."""
    rng = Random(seed)
    game = Game(rules).dealt(rng.sample(rules.set.tiles, len(rules.set.tiles)))
    while not game.round.ended:
        if len(game.round.legal_moves) > 1:
            yield game
        game = game.after(bot(SeatView.to_act(game), rng))
