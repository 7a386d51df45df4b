from typing import NamedTuple

from django.conf import settings
from django.db import models

from games.bots import Shortfall
from games.models import Table


class Grade(NamedTuple):
    """One graded decision: the move played, and how far each legal move falls short of the best."""

    round_number: int
    move_number: int
    seat: int
    played: str
    shortfalls: dict[str, Shortfall]

    @property
    def loss(self) -> Shortfall:
        return self.shortfalls[self.played]

    @property
    def best(self) -> str:
        return min(
            self.shortfalls, key=lambda move: (self.shortfalls[move], move != self.played, move)
        )


class Review(models.Model):
    """A finished game's grades. They are stored a round at a time, so a restart loses little."""

    table = models.OneToOneField(
        Table, primary_key=True, on_delete=models.CASCADE, related_name="review"
    )
    rounds = models.PositiveSmallIntegerField()
    rounds_done = models.PositiveSmallIntegerField(default=0)
    rows = models.JSONField(default=list)
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    watched_at = models.DateTimeField(null=True)
    worked_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "games_review"

    def __str__(self) -> str:
        return f"{self.rounds_done}/{self.rounds}"

    @property
    def is_done(self) -> bool:
        return self.rounds_done == self.rounds

    @property
    def grades(self) -> list[Grade]:
        return [
            Grade(
                round_number, move_number, seat, played, {m: Shortfall(*s) for m, s in by.items()}
            )
            for round_number, move_number, seat, played, by in self.rows
        ]
