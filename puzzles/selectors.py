"""Which puzzle comes next, a player's streak, and the leaderboard."""

from datetime import timedelta
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When, Window
from django.db.models.functions import Floor, Rank
from django.utils import timezone

from accounts.models import User
from games.policy import GAMES_FOR_A_RANK
from games.selectors import unlisted_players
from puzzles.models import Attempt, Puzzle, Solver, Status

DAY = timedelta(days=1)


def nearest(puzzles: QuerySet[Puzzle], rating: float) -> Puzzle | None:
    above = puzzles.filter(rating__gte=rating).order_by("rating", "pk").first()
    below = puzzles.filter(rating__lt=rating).order_by("-rating", "pk").first()
    return min(filter(None, (above, below)), key=lambda p: abs(p.rating - rating), default=None)


def todays_puzzle() -> Puzzle | None:
    """Today's puzzle, by the date in the viewer's time zone."""
    return Puzzle.objects.filter(day=timezone.localdate()).first()


def solver_of(player: User | None) -> Solver:
    """A player's puzzle rating, or an unsaved default if they have not attempted a puzzle."""
    return (player and Solver.objects.filter(player=player).first()) or Solver()


def attempt_at(puzzle: Puzzle, player: User | None) -> Attempt:
    """A player's attempt at a puzzle, or a new, unsaved one if they have not begun it."""
    return (player and puzzle.attempts.filter(player=player).first()) or Attempt(puzzle=puzzle)


def attempts_of(player: User | None) -> QuerySet[Attempt]:
    """A player's attempts, newest first."""
    attempts = player.attempts.all() if player else Attempt.objects.none()
    return attempts.select_related("puzzle").order_by("-begun_on", "-pk")


def next_puzzle(player: User | None) -> Puzzle | None:
    """The puzzle that a player left unfinished, or else the unseen one nearest to their rating."""
    puzzles = Puzzle.objects.exclude(day__gte=timezone.localdate())
    if player is not None:
        if begun := puzzles.filter(
            attempts__player=player, attempts__status=Status.PLAYING
        ).first():
            return begun
        puzzles = puzzles.exclude(attempts__player=player)
    return nearest(puzzles, solver_of(player).rating)


def streak_of(player: User | None) -> int:
    """How many daily puzzles in a row a player has solved. Today's may still be unplayed."""
    if player is None:
        return 0
    # A puzzle begun before its day counts too. A link from a time zone that is ahead can show it
    # early, and a player has only one try.
    in_time = player.attempts.filter(puzzle__day__gte=F("begun_on")).exclude(status=Status.PLAYING)
    results = {day: status for day, status in in_time.values_list("puzzle__day", "status") if day}
    last, streak = max([*results, timezone.localdate() - DAY]), 0
    while results.get(last - streak * DAY) == Status.SOLVED:
        streak += 1
    return streak


def listed_solvers() -> QuerySet[Solver]:
    played = Solver.objects.filter(plays__gt=0, player__is_guest=False, player__is_bot=False)
    return played.exclude(player__in=unlisted_players())


def ranking() -> QuerySet[Any]:
    """Registered solvers by rating, with a `rank`. Those with too few plays are last, unranked."""
    is_ranked = Q(plays__gte=GAMES_FOR_A_RANK)
    order = (Case(When(is_ranked, then=0), default=1), Floor(F("rating") + 0.5).desc())
    rank = Case(When(is_ranked, then=Window(Rank(), order_by=order)))
    return listed_solvers().select_related("player").annotate(rank=rank).order_by(*order, "player")
