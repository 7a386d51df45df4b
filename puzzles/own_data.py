"""What happens to puzzle data when a guest logs in, or an account is exported or deleted."""

from typing import Any

from django.db.models import F

from accounts.models import User
from puzzles.models import Solver, Status


def adopt(guest: User, player: User) -> None:
    """Move a guest's attempts to an account, and the guest's rating too if the account has none.

    If both tried a puzzle, the account's attempt is kept, unless only the guest's is over: an
    attempt that is over has revealed the solution.
    """
    over = guest.attempts.exclude(status=Status.PLAYING).values("puzzle")
    player.attempts.filter(status=Status.PLAYING, puzzle__in=over).delete()
    guest.attempts.filter(puzzle__in=player.attempts.values("puzzle")).delete()
    guest.attempts.update(player=player)
    if not Solver.objects.filter(player=player, plays__gt=0).exists():
        for figures in Solver.objects.filter(player=guest).values("rating", "plays", "solved"):
            Solver.objects.update_or_create(player=player, defaults=figures)
    erase(guest)


def export(player: User) -> dict[str, Any]:
    fields = ("status", "moves", "blunder", "begun_on", "rating_change", "rating_after")
    solver = Solver.objects.filter(player=player)
    return {
        "puzzle_rating": solver.values("rating", "plays", "solved").first(),
        "puzzles": list(player.attempts.order_by("pk").values(*fields, code=F("puzzle__code"))),
    }


def erase(player: User) -> None:
    player.attempts.all().delete()
    Solver.objects.filter(player=player).delete()
