import secrets
from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.models.labels import DRAW_LABELS, POOL_LABELS
from games.models.terms import TERMS, Origin, Terms
from games.models.transcript import Transcript
from games.policy.timing import TimeControl
from games.rules import DrawRule, Game, Rules

if TYPE_CHECKING:
    from games.models.seats import Seat

# Sixty bits, without the characters that are easily misread.
CODE_ALPHABET = "23456789abcdefghijkmnpqrstuvwxyz"
CODE_LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")


class Outcome(models.TextChoices):
    TARGET = "target", _("Target reached")
    FORFEIT = "forfeit", _("Forfeit")
    NO_SHOW = "no_show", _("A player never moved")
    CANCELLED = "cancelled", _("Cancelled")
    EXPIRED = "expired", _("Expired")
    MODERATED = "moderated", _("Stopped by a moderator")


LIVE = (Status.WAITING, Status.PLAYING)


class TableQuerySet(models.QuerySet["Table"]):
    def live(self) -> Self:
        return self.filter(status__in=LIVE)

    def with_seats(self) -> Self:
        return self.prefetch_related(
            models.Prefetch("seats", to_attr="occupants"), "occupants__player"
        )


class Table(models.Model):
    """One game, from the waiting room to the result. Only services write to it."""

    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(_("version"), default=1)
    origin = models.CharField(_("origin"), max_length=10, choices=Origin, default=Origin.HOSTED)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        verbose_name=_("host"),
        null=True,
        on_delete=models.SET_NULL,
        related_name="hosted_tables",
    )
    public = models.BooleanField(_("public"), default=False)
    pool = models.CharField(_("rated in"), max_length=8, choices=POOL_LABELS, blank=True)
    set_aside_pool = models.CharField(max_length=8, blank=True, editable=False)
    """Where it will be rated again, once the bots that made it unrated are gone."""
    clock = models.PositiveSmallIntegerField(_("seconds a turn"), default=0)

    players = models.PositiveSmallIntegerField(_("seats"), default=Rules().players)
    teams = models.BooleanField(_("teams"), default=False)
    draw = models.CharField(
        _("draw"), max_length=14, choices=DRAW_LABELS, default=DrawRule.ONE.value
    )
    target = models.PositiveSmallIntegerField(_("target"), default=Rules().target)
    free_draw = models.BooleanField(_("free draw"), default=False)
    crosswise = models.BooleanField(_("crosswise"), default=False)

    last_secret = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(_("commitment"), max_length=64)
    salt = models.TextField(_("salt"), blank=True)
    # On this row, not in rows of their own, so that a move is one conditional UPDATE.
    moves = models.TextField(blank=True, editable=False)

    # Counts each line said or removed, so that a browser can tell that it has missed one.
    chat_version = models.PositiveIntegerField(default=0, editable=False)

    # Every wait is counted from idle_since, the last deal or move. The other two follow from it.
    idle_since = models.DateTimeField(_("idle since"), default=timezone.now)
    deadline = models.DateTimeField(_("deadline"), null=True)
    due_at = models.DateTimeField(_("referee due"), null=True, db_index=True)

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)
    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome, blank=True)
    winner = models.PositiveSmallIntegerField(_("winning side"), null=True)
    annulled_at = models.DateTimeField(_("annulled"), null=True)
    rematch = models.OneToOneField(
        "self", null=True, on_delete=models.SET_NULL, related_name="rematch_of", editable=False
    )

    objects = TableQuerySet.as_manager()
    announced: Any = None
    """The `TableState` that was last sent of this instance, most of which outlasts a move."""
    _transcript: Transcript | None = None

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = (models.Index(fields=("status", "-created_at"), name="table_status_created"),)
        constraints = (
            models.CheckConstraint(
                name="only_finished_tables_have_a_winner",
                condition=models.Q(status=Status.FINISHED, winner__isnull=False)
                | (~models.Q(status=Status.FINISHED) & models.Q(winner__isnull=True)),
            ),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def terms(self) -> Terms:
        return TERMS[self.origin]

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.clock)

    @property
    def can_be_replayed(self) -> bool:
        return not self.is_live and bool(self.moves)

    @property
    def can_be_annulled(self) -> bool:
        return self.status == Status.FINISHED and bool(self.pool) and self.annulled_at is None

    @cached_property
    def rules(self) -> Rules:
        return Rules(
            players=self.players,
            teams=self.teams,
            draw=DrawRule(self.draw),
            target=self.target,
            free_draw=self.free_draw,
            crosswise=self.crosswise,
        )

    @property
    def transcript(self) -> Transcript:
        kept = self._transcript
        if kept is None or (kept.salt, kept.text) != (self.salt, self.moves):
            kept = self._transcript = Transcript(
                self.rules, self.last_secret, self.salt, self.moves
            )
        return kept

    @transcript.setter
    def transcript(self, transcript: Transcript) -> None:
        self._transcript, self.moves = transcript, transcript.text

    @property
    def game(self) -> Game:
        return self.transcript.game

    @cached_property
    def occupants(self) -> "list[Seat]":
        """The taken seats in playing order, read once. Services keep the list up to date."""
        return list(self.seats.select_related("player"))

    @property
    def people(self) -> "list[Seat]":
        """The seats that people still play from."""
        return [seat for seat in self.occupants if not seat.bot]

    @property
    def free_numbers(self) -> list[int]:
        return sorted(set(range(self.players)) - {seat.number for seat in self.occupants})

    def seat_of(self, player_id: int | None) -> "Seat | None":
        if player_id is None:
            return None
        return next((seat for seat in self.occupants if seat.player_id == player_id), None)
