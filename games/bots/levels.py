"""The five bot levels, weakest first."""

from enum import StrEnum
from random import Random

from games.bots.baselines import Bot, greedy
from games.bots.grandmaster import grandmaster
from games.bots.master import master
from games.bots.search import instinct_ratings, real_choices
from games.rules import DRAW, Move, SeatView

BEGINNER_CARE = 0.3


class Level(StrEnum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    CLUB = "club"
    MASTER = "master"
    GRANDMASTER = "grandmaster"


def beginner(view: SeatView, rng: Random) -> Move:
    """The Beginner bot: sometimes plays Greedy's move, and otherwise any tile that fits."""
    if rng.random() < BEGINNER_CARE:
        return greedy(view, rng)
    return rng.choice([move for move in view.legal_moves if move != DRAW] or view.legal_moves)


def club(view: SeatView, rng: Random) -> Move:
    """The Club bot: plays the move that the instinct network rates best, without looking ahead."""
    moves = real_choices(view)
    return moves[instinct_ratings(view, moves).argmax() if len(moves) > 1 else 0]


BOTS: dict[Level, Bot] = {
    Level.BEGINNER: beginner,
    Level.CASUAL: greedy,
    Level.CLUB: club,
    Level.MASTER: master,
    Level.GRANDMASTER: grandmaster,
}


def choose_move(level: Level, view: SeatView, seed: int | None = None) -> Move:
    """The move that a bot of this level makes. The same seed and view always give the same move."""
    return BOTS[level](view, Random(seed))
