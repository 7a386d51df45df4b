import secrets
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.labels import POOL_LABELS
from games.models.seats import Seat
from games.models.terms import TERMS, Origin, Terms
from games.models.transcript import Transcript
from games.policy.elo import Pool
from games.policy.timing import SLOW_CLOCK_SECONDS, TimeControl
from games.rules import Game, Rules

# A table's code has 60 random bits. The alphabet leaves out characters that are easily misread.
CODE_ALPHABET = "23456789abcdefghijkmnpqrstuvwxyz"
CODE_LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def standard_rule_values() -> dict[str, Any]:
    return Rules().as_mapping()


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")


class Outcome(models.TextChoices):
    TARGET = "target", _("Played out")
    FORFEIT = "forfeit", _("Forfeit")
    NO_SHOW = "no_show", _("A player never moved")
    CANCELLED = "cancelled", _("Cancelled")
    EXPIRED = "expired", _("Expired")
    MODERATED = "moderated", _("Stopped by a moderator")


LIVE = (Status.WAITING, Status.PLAYING)


class TableQuerySet(models.QuerySet["Table"]):
    def live(self) -> Self:
        return self.filter(status__in=LIVE)

    def lock(self) -> None:
        """Lock these tables' rows. Everyone takes them in the same order, so none can deadlock."""
        list(self.select_for_update(of=("self",)).order_by("pk").values_list("pk"))

    def at_pace(self, *, is_slow: bool) -> Self:
        slow = models.Q(clock__in=SLOW_CLOCK_SECONDS)
        return self.filter(slow if is_slow else ~slow)

    def on_device_of(self, host: User) -> Self:
        return self.filter(origin=Origin.ONE_DEVICE, host=host)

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
    home = models.CharField(max_length=100, blank=True, editable=False)
    """The address of the page of the event that this table belongs to, if any."""
    public = models.BooleanField(_("public"), default=False)
    pool = models.CharField(_("rated in"), max_length=8, choices=POOL_LABELS, blank=True)
    set_aside_pool = models.CharField(max_length=8, blank=True, editable=False)
    """The pool that the table had before a bot made it unrated. It returns when the bots leave."""
    clock = models.PositiveIntegerField(_("seconds a turn"), default=0)
    deals_when_full = models.BooleanField(_("deals when full"), default=False)
    """Whether the game starts once every seat is taken and accepted, without the host's Start."""

    rule_values = models.JSONField(_("rules"), default=standard_rule_values, editable=False)
    """The rules, written as in a record. Read them through `rules`."""

    last_secret = models.CharField(max_length=64, editable=False)
    closing_secret = models.CharField(max_length=64, blank=True, editable=False)
    """The secret of the last round played, kept so that exports need not work it out."""
    commitment = models.CharField(_("commitment"), max_length=64, db_index=True)
    salt = models.TextField(_("salt"), blank=True)
    # Moves are stored on this row, not in rows of their own, so a move is one conditional UPDATE.
    moves = models.TextField(blank=True, editable=False)

    # Goes up when a chat line is added or removed, so that a browser can tell if it missed one.
    chat_version = models.PositiveIntegerField(default=0, editable=False)

    # Every wait is counted from idle_since, the last deal or move. It sets deadline and due_at.
    idle_since = models.DateTimeField(_("idle since"), default=timezone.now)
    deadline = models.DateTimeField(_("deadline"), null=True)
    due_at = models.DateTimeField(_("referee due"), null=True, db_index=True)
    awaited = models.PositiveSmallIntegerField(null=True, editable=False)
    """In a slow game, the seat whose player has a move to choose."""
    uncovered = models.PositiveSmallIntegerField(null=True, editable=False)
    """On one device, the seat whose hand is on the screen. It is cleared when the turn passes."""
    reminded_at_length = models.PositiveIntegerField(default=0, editable=False)
    """The length of `moves` when the last reminder was sent, so that a turn gets only one."""

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, db_index=True)
    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome, blank=True)
    winner = models.PositiveSmallIntegerField(_("winning side"), null=True)
    annulled_at = models.DateTimeField(_("annulled"), null=True)
    rematch = models.OneToOneField(
        "self", null=True, on_delete=models.SET_NULL, related_name="rematch_of", editable=False
    )

    objects = TableQuerySet.as_manager()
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
    def is_solo(self) -> bool:
        """Whether this is a rated game of a person, or a bot account, against a built-in bot."""
        return self.pool == Pool.SOLO or (
            self.pool == Pool.ENGINES and not self.terms.has_other_people
        )

    @property
    def is_paused(self) -> bool:
        """Whether every person has asked for a pause. A bot account has no say."""
        # A shortcut: this is checked on every move, and pause requests are rare.
        if not any(seat.wants_pause for seat in self.occupants):
            return False
        asked = [seat.wants_pause for seat in self.people if not seat.is_bot_account]
        return self.status == Status.PLAYING and bool(asked) and all(asked)

    @property
    def can_be_replayed(self) -> bool:
        return not self.is_live and bool(self.moves)

    @property
    def can_be_annulled(self) -> bool:
        return self.status == Status.FINISHED and bool(self.pool) and self.annulled_at is None

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_mapping(self.rule_values)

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
    def occupants(self) -> list[Seat]:
        """The taken seats in playing order, read once. Services keep the list up to date."""
        return list(self.seats.select_related("player"))

    @property
    def people(self) -> list[Seat]:
        """The seats played by people or bot accounts, and not by a built-in bot or a stand-in."""
        return [seat for seat in self.occupants if not seat.bot]

    @property
    def free_numbers(self) -> list[int]:
        return sorted(set(range(self.rules.players)) - {seat.number for seat in self.occupants})

    @property
    def unanswered_seats(self) -> list[Seat]:
        """The seats reserved for invited players who have not answered yet."""
        return [seat for seat in self.occupants if seat.awaits_answer]

    def seat_of(self, player_id: int | None) -> Seat | None:
        """A player's seat. On one device, the host has the uncovered seat, or else the first."""
        if player_id is None:
            return None
        if player_id == self.host_id and self.terms.is_one_device:
            return self.occupants[self.uncovered or 0]
        return next((seat for seat in self.occupants if seat.player_id == player_id), None)
