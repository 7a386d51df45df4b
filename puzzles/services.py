"""Playing a puzzle, and updating the ratings of the player and the puzzle."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from accounts.refusals import RefusedError
from games.policy import Entrant, Pool, rating_changes
from games.refusals import refused_by_rules
from games.rules import RulesError, parse_move
from puzzles.models import Attempt, Puzzle, Solver, Status
from puzzles.proofs import after_defence, winning_moves
from puzzles.refusals import Refusal
from puzzles.selectors import attempt_at


def play_move(*, puzzle: Puzzle, player: User, move: str, step: int | None = None) -> None:
    """Play a move and the defence's reply. `step`, if given, must be the attempt's move count."""
    with _attempt(puzzle, player) as attempt:
        if step not in {None, len(attempt.moves.split())}:
            raise RefusedError(Refusal.STALE)
        game = attempt.game
        try:
            chosen = parse_move(move)
            after = after_defence(game, chosen)
        except RulesError as error:
            raise refused_by_rules(error) from error
        if chosen not in winning_moves(game):
            attempt.status, attempt.blunder = Status.FAILED, str(chosen)
            return
        made = after.round.history[len(puzzle.game.round.history) :]
        attempt.moves = " ".join(str(turn.move) for turn in made)
        attempt.status = Status.SOLVED if after.round.ended else Status.PLAYING


def give_up(*, puzzle: Puzzle, player: User) -> None:
    with _attempt(puzzle, player) as attempt:
        attempt.status = Status.FAILED


@contextmanager
def _attempt(puzzle: Puzzle, player: User) -> Iterator[Attempt]:
    """Yield the player's open attempt, then save it, and rate it if it has ended."""
    with transaction.atomic():
        # Lock the solver, so that a player's tabs take turns and only one can end the attempt.
        solver, _created = Solver.objects.select_for_update().get_or_create(player=player)
        attempt = attempt_at(puzzle, player)
        if attempt.is_over:
            raise RefusedError(Refusal.OVER)
        yield attempt
        if attempt.is_over:
            _rate(attempt, solver)
        attempt.player = player
        attempt.save()


def _rate(attempt: Attempt, solver: Solver) -> None:
    """Rate an attempt as a duel between the player and the puzzle."""
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=attempt.puzzle_id)
    is_solved, before = attempt.status == Status.SOLVED, solver.shown
    entrants = [
        Entrant(solver.rating, solver.plays, side=0, points=is_solved),
        Entrant(puzzle.rating, puzzle.plays, side=1, points=not is_solved),
    ]
    changes = rating_changes(Pool.DUEL, entrants, winner=int(not is_solved))
    solver.solved += is_solved
    rated: tuple[Solver | Puzzle, ...] = (solver, puzzle)
    for row, change in zip(rated, changes, strict=True):
        row.rating += change
        row.plays += 1
        row.save()
    attempt.rating_after, attempt.rating_change = solver.shown, solver.shown - before
