from typing import Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.users import NAME_LENGTH, User
from games.models.labels import LEVEL_LABELS, bot_name
from games.policy.elo import whole
from games.rules.options import DUEL_SEATS

MAX_SALT_LENGTH = 64


class SeatQuerySet(models.QuerySet["Seat"]):
    def finished(self) -> Self:
        """The seats of finished games. A filter on table status makes SQLite scan every game."""
        return self.filter(won__isnull=False)


class Seat(models.Model):
    """An occupied seat. If it has both a player and a bot, the bot is the player's stand-in."""

    table = models.ForeignKey("games.Table", on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(_("number"))
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        verbose_name=_("player"),
        null=True,
        on_delete=models.PROTECT,
        related_name="seats",
    )
    bot = models.CharField(_("bot"), max_length=16, choices=LEVEL_LABELS, blank=True)
    given_name = models.CharField(max_length=NAME_LENGTH, blank=True, editable=False)
    """At a table on one device, the person's name as the host typed it. They have no `player`."""

    confirmed = models.BooleanField(_("confirmed"), default=False)
    awaits_answer = models.BooleanField(default=False, editable=False)
    """Whether the seat is reserved for an invited player who has not yet accepted or declined."""
    is_expected = models.BooleanField(_("is expected"), default=False)
    """Whether the deal waits for this player's browser to report that they are at the table."""
    salt = models.CharField(_("salt"), max_length=MAX_SALT_LENGTH, blank=True)
    rated_games = models.PositiveIntegerField(_("earlier games in the pool"), default=0)
    has_moved = models.BooleanField(_("has moved"), default=False)
    continued_round = models.PositiveSmallIntegerField(_("last summary left"), default=0)
    away_since = models.DateTimeField(_("away since"), null=True)
    stopped_waiting_at = models.DateTimeField(_("chose not to wait"), null=True)
    wants_pause = models.BooleanField(_("asks for a pause"), default=False)
    forfeited_at = models.DateTimeField(_("forfeited"), null=True)
    ran_out_of_time = models.BooleanField(_("ran out of time"), default=False)
    """Whether the player forfeited by staying away, rather than by resigning."""

    # Copied from the result, so that lists of games need no replay and no RatingChange query.
    score = models.PositiveSmallIntegerField(_("score"), null=True)
    won = models.BooleanField(_("won"), null=True)
    rating = models.FloatField(_("rating before"), null=True)
    rating_after = models.FloatField(_("rating after"), null=True)
    # Copied from the game's review, once there is one.
    accuracy = models.PositiveSmallIntegerField(_("accuracy"), null=True)
    costliest = models.PositiveSmallIntegerField(null=True, editable=False)
    """Where the seat's costliest mistake is in the replay, as a position counted across rounds."""

    objects = SeatQuerySet.as_manager()

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=("table", "number"), name="one_occupant_a_seat"),
            models.UniqueConstraint(fields=("table", "player"), name="one_seat_a_player"),
            models.CheckConstraint(
                name="seat_has_an_occupant",
                condition=models.Q(player__isnull=False) | ~models.Q(bot="", given_name=""),
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.player is not None:
            return str(self.player)
        return self.given_name or bot_name(self.bot, self.number if self.name_shows_seat else None)

    @property
    def acting_user(self) -> User | None:
        """Who sends this seat's moves: its player or, on one device, the host."""
        return self.table.host if self.given_name else self.player

    @property
    def is_built_in_bot(self) -> bool:
        """Whether the seat was a bot's from the start, and not a person's."""
        return self.player_id is None and not self.given_name

    @property
    def is_bot_account(self) -> bool:
        return self.player is not None and self.player.is_bot

    @property
    def name_shows_seat(self) -> bool:
        return self.table.rules.players > DUEL_SEATS

    @property
    def side(self) -> int:
        return self.table.rules.side_of(self.number)

    @property
    def rating_change(self) -> int | None:
        """The difference between the two rounded ratings, so that the numbers on screen add up."""
        if self.rating is None or self.rating_after is None:
            return None
        return whole(self.rating_after) - whole(self.rating)
