from django.db import models

from clubs.models.events import Entry, Event
from games.models import CODE_LENGTH, Table, new_code

NO_RESULT = "?"


class Result(models.TextChoices):
    """Who won."""

    FIRST = "first"
    SECOND = "second"
    NEITHER = "neither"
    """Neither side came."""
    REST = "rest"
    """The match's only entry sat out this stage of a round robin. It does not count as played."""


class Match(models.Model):
    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="matches")
    stage = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    """The match's table number in its stage, counted from 1."""
    first = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, null=True, on_delete=models.CASCADE, related_name="+")

    result = models.CharField(max_length=7, blank=True)
    first_points = models.PositiveSmallIntegerField(default=0)
    second_points = models.PositiveSmallIntegerField(default=0)
    is_no_show = models.BooleanField(default=False)
    is_typed = models.BooleanField(default=False)
    """Whether a director entered the result. If so, the online game cannot overwrite it."""

    table = models.OneToOneField(Table, null=True, on_delete=models.SET_NULL, related_name="+")
    pad_code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    pad_rounds = models.JSONField(default=list)

    class Meta:
        ordering = ("stage", "number")
        constraints = (
            models.UniqueConstraint(fields=("event", "stage", "number"), name="one_match_a_table"),
        )

    def __str__(self) -> str:
        return f"{self.first} \N{EN DASH} {self.second}"

    @property
    def points(self) -> list[int] | None:
        has_none = self.result in {"", Result.REST}
        return None if has_none else [self.first_points, self.second_points]

    @property
    def winner_id(self) -> int | None:
        winners: dict[str, int | None] = {
            Result.FIRST: self.first_id,
            Result.SECOND: self.second_id,
        }
        return winners.get(self.result)

    @property
    def absent_ids(self) -> list[int]:
        sides = (self.first_id, self.second_id) if self.is_no_show else ()
        return [side for side in sides if side and side != self.winner_id]

    @property
    def score_text(self) -> str:
        """The result without words, such as "50-32", with a cross for a side that did not come."""
        sides = zip((self.first_id, self.second_id), self.points or (), strict=False)
        marks = ("✗" if pk in self.absent_ids else str(points) for pk, points in sides)
        return "\N{EN DASH}".join(marks) or NO_RESULT

    @property
    def needs_director(self) -> bool:
        """Whether the game ended without a result, so that a director has to decide the match."""
        return not self.result and self.table is not None and not self.table.is_live
