from itertools import chain

from django.db import models

from clubs.models.events import Event
from games.models import CODE_LENGTH, Table, new_code

NO_RESULT = "?"


class Match(models.Model):
    """One table in a stage. A match with one side is a bye if that side won, or else a rest."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="matches")
    stage = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    """The match's table number in its stage, counted from 1."""
    slot = models.PositiveSmallIntegerField(default=0)
    """In a knockout, the match's place in the bracket."""
    sides = models.JSONField(default=list)
    """The ids of the entries on each side. Only in a drive does a side have two."""
    head_starts = models.JSONField(default=list)
    """The points on which each side starts. It is empty if no side has a head start."""

    has_result = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True)
    """The side that won. A match at which nobody came has a result, but no winner."""
    points = models.JSONField(default=list)
    """Each side's total, with its head start. It is empty until there is a result."""
    absent = models.JSONField(default=list)
    """The ids of the entries that did not come."""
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
        return f"{self.stage}.{self.number}"

    @property
    def entry_ids(self) -> list[int]:
        return list(chain(*self.sides))

    @property
    def winner_ids(self) -> list[int]:
        return [] if self.winner is None else list(self.sides[self.winner])

    @property
    def is_contest(self) -> bool:
        return len(self.sides) > 1

    @property
    def absent_sides(self) -> list[int]:
        """The sides that could not play, because someone on them did not come."""
        return [n for n, side in enumerate(self.sides) if set(side).intersection(self.absent)]

    @property
    def score_text(self) -> str:
        """The result without words, such as "50-32", with a cross for a side that did not come."""
        marks = ("✗" if n in self.absent_sides else str(got) for n, got in enumerate(self.points))
        return "\N{EN DASH}".join(marks) or NO_RESULT

    @property
    def needs_director(self) -> bool:
        """Whether the game ended without a result, so that a director has to decide the match."""
        return not self.has_result and self.table is not None and not self.table.is_live
