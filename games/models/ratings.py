from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.labels import POOL_LABELS
from games.models.tables import Table
from games.policy.elo import STARTING_RATING, whole


class Rating(models.Model):
    """A player's standing in one pool: the starting rating plus all of its changes."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        verbose_name=_("player"),
        on_delete=models.PROTECT,
        related_name="ratings",
    )
    pool = models.CharField(_("pool"), max_length=8, choices=POOL_LABELS)
    value = models.FloatField(_("rating"), default=STARTING_RATING)
    games = models.PositiveIntegerField(_("games"), default=0)
    wins = models.PositiveIntegerField(_("wins"), default=0)
    last_played_at = models.DateTimeField(_("last played"), default=timezone.now)

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        indexes = (models.Index(fields=("pool", "-value"), name="rating_pool_value"),)
        constraints = (
            models.UniqueConstraint(fields=("player", "pool"), name="one_rating_a_pool"),
        )

    def __str__(self) -> str:
        return f"{self.player}, {self.get_pool_display()}"

    @property
    def shown(self) -> int:
        return whole(self.value)


class RatingChange(models.Model):
    """A line of the ledger. Lines are added, and never edited."""

    rating = models.ForeignKey(
        Rating, verbose_name=_("rating"), on_delete=models.PROTECT, related_name="changes"
    )
    table = models.ForeignKey(
        Table, verbose_name=_("table"), on_delete=models.PROTECT, related_name="rating_changes"
    )
    delta = models.FloatField(_("change"))
    after = models.FloatField(_("rating after"))
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name = _("rating change")
        verbose_name_plural = _("rating changes")
        constraints = (
            models.UniqueConstraint(fields=("rating", "table"), name="a_game_is_rated_once"),
        )

    def __str__(self) -> str:
        return f"{self.delta:+.1f}"
