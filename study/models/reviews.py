from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.models import CODE_LENGTH, Table, new_code
from games.rules import Game, Record, read_record
from study.models.grades import Graded

UPLOAD_KEPT_FOR = timedelta(days=30)


class Review(Graded, models.Model):
    """The grades of a game that was played here."""

    table = models.OneToOneField(
        Table, primary_key=True, on_delete=models.CASCADE, related_name="review"
    )
    rounds = models.PositiveSmallIntegerField()
    rounds_done = models.PositiveSmallIntegerField(default=0)
    rows = models.JSONField(default=list)
    chances = models.JSONField(default=list)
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
    def game(self) -> Game:
        return self.table.game

    def stand_in_moves(self, number: int) -> frozenset[int]:
        return self.table.transcript.stand_in_moves(number)


class Upload(Graded, models.Model):
    """A record that someone brought to study, with its grades. Only its link leads to it."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    text = models.TextField()
    """The record, with its seats' names and nothing else that is optional."""
    rounds = models.PositiveSmallIntegerField()
    rounds_done = models.PositiveSmallIntegerField(default=0)
    rows = models.JSONField(default=list)
    chances = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.code])

    @cached_property
    def record(self) -> Record:
        return read_record(self.text.encode())

    @cached_property
    def game(self) -> Game:
        return self.record.play_moves()
