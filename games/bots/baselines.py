"""Random and Greedy, the two simple bots that the other bots are measured against."""

from collections.abc import Callable
from random import Random

from games.rules import Move, Opening, Placement, SeatView, Tile, TileSet

Bot = Callable[[SeatView, Random], Move]


def random_move(view: SeatView, rng: Random) -> Move:
    return rng.choice(view.legal_moves)


def greedy_weight(tile: Tile, tile_set: TileSet) -> tuple[bool, int]:
    return tile not in tile_set.matadors, tile.pips


def greedy(view: SeatView, rng: Random) -> Move:
    """Play the heaviest ordinary tile that fits, or else a matador. Draw only when forced."""
    weights = {
        move: greedy_weight(move.tile, view.rules.set)
        for move in view.legal_moves
        if isinstance(move, Opening | Placement)
    }
    if not weights:
        return view.legal_moves[0]
    heaviest = max(weights.values())
    return rng.choice([move for move, weight in weights.items() if weight == heaviest])
