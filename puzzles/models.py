from functools import reduce

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.models import CODE_LENGTH, new_code
from games.policy import STARTING_RATING, whole
from games.rules import Game, Record, RecordedRound, Rules, parse_move, parse_tile


class Puzzle(models.Model):
    """A round played up to the solver's turn. The solution is computed when needed, not stored."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    deck = models.TextField()
    moves = models.TextField()
    rating = models.FloatField(db_index=True)
    plays = models.PositiveIntegerField(default=0)
    day = models.DateField(null=True, unique=True)
    """The date on which this is the daily puzzle, in each player's own time zone."""

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.code])

    @cached_property
    def game(self) -> Game:
        dealt = Game(Rules()).dealt([parse_tile(word) for word in self.deck.split()])
        return reduce(Game.after, map(parse_move, self.moves.split()), dealt)


class Status(models.TextChoices):
    PLAYING = "playing"
    SOLVED = "solved"
    FAILED = "failed"


class Attempt(models.Model):
    """A player's one try at a puzzle. It is stored from their first move."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="attempts"
    )
    puzzle = models.ForeignKey(Puzzle, on_delete=models.CASCADE, related_name="attempts")
    status = models.CharField(max_length=7, choices=Status, default=Status.PLAYING)
    moves = models.TextField(blank=True)
    """The player's correct moves and the defence's replies, without the blunder."""
    blunder = models.CharField(max_length=4, blank=True)
    """The move that failed the attempt. Empty if there is none, as when the player gave up."""
    begun_on = models.DateField(default=timezone.localdate)
    """The date on which the attempt began, in the player's own time zone."""
    rating_change = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)
    """The player's puzzle rating when the attempt ended. Older attempts have only the change."""

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("player", "puzzle"), name="one_attempt_a_puzzle"),
        )

    def __str__(self) -> str:
        return self.status

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def game(self) -> Game:
        """The position that the attempt has reached, before the blunder if there was one."""
        return reduce(Game.after, map(parse_move, self.moves.split()), self.puzzle.game)

    @property
    def record(self) -> Record:
        moves = f"{self.puzzle.moves} {self.moves} {self.blunder}".split()
        deck = tuple(map(parse_tile, self.puzzle.deck.split()))
        return Record(Rules(), (RecordedRound(tuple(map(parse_move, moves)), deck=deck),))


class Solver(models.Model):
    """A player's puzzle rating."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="solver"
    )
    rating = models.FloatField(default=STARTING_RATING)
    plays = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.shown)

    @property
    def shown(self) -> int:
        return whole(self.rating)
