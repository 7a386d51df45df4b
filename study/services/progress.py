"""A player's progress through the course."""

from typing import Any

from accounts.models import User
from study.models import SolvedStep


def mark_solved(*, player: User, lesson: str, number: int) -> None:
    step = SolvedStep(player=player, lesson=lesson, number=number)
    SolvedStep.objects.bulk_create([step], ignore_conflicts=True)


def adopt(guest: User, player: User) -> None:
    for step in guest.solved_steps.all():
        mark_solved(player=player, lesson=step.lesson, number=step.number)
    erase(guest)


def export(player: User) -> dict[str, Any]:
    return {"course": list(player.solved_steps.order_by("pk").values("lesson", "number"))}


def erase(player: User) -> None:
    player.solved_steps.all().delete()
