"""Bots: a SeatView goes in, and a move comes out."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from games.rules import Move, Opening, Placement, SeatView

Bot = Callable[[SeatView, Random], Move]


class Level(StrEnum):
    CASUAL = "casual"


def greedy(view: SeatView, rng: Random) -> Move:
    """The heaviest ordinary tile; a matador only if nothing else fits; a draw only if it must."""
    weights = {
        move: (not move.tile.is_matador, move.tile.pips)
        for move in view.legal_moves
        if isinstance(move, Opening | Placement)
    }
    if not weights:
        return view.legal_moves[0]
    heaviest = max(weights.values())
    return rng.choice([move for move, weight in weights.items() if weight == heaviest])


BOTS: dict[Level, Bot] = {Level.CASUAL: greedy}
