"""Puzzles for tests, mined once, and ways to play them."""

from functools import cache

from django.utils import timezone

from games.bots.search import real_choices
from games.rules import SeatView
from puzzles.mining import mine
from puzzles.models import Puzzle
from puzzles.proofs import best_move, winning_moves
from puzzles.selectors import attempt_at
from puzzles.services import play_move
from puzzles.stock import store


@cache
def mined():
    return mine(12, seed=1)


def stocked(count=12):
    store(mined()[:count])
    return list(Puzzle.objects.order_by("pk"))


def todays():
    (puzzle,) = stocked(1)
    puzzle.day = timezone.localdate()
    puzzle.save()
    return puzzle


def blunder(game):
    return str(next(m for m in real_choices(SeatView.to_act(game)) if m not in winning_moves(game)))


def solve(puzzle, player):
    while not (attempt := attempt_at(puzzle, player)).is_over:
        play_move(puzzle=puzzle, player=player, move=str(best_move(attempt.game)))


def fail(puzzle, player):
    play_move(puzzle=puzzle, player=player, move=blunder(puzzle.game))
