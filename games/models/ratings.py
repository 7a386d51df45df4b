from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.labels import POOL_LABELS
from games.models.tables import Table
from games.policy.elo import STARTING_RATING, whole
from games.policy.ranking import games_needed


class Rating(models.Model):
    """A player's rating in one pool. It can be recomputed from the ledger of RatingChange rows."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        verbose_name=_("player"),
        on_delete=models.PROTECT,
        related_name="ratings",
    )
    pool = models.CharField(_("pool"), max_length=8, choices=POOL_LABELS)
    value = models.FloatField(_("exact rating"), default=STARTING_RATING)
    shown = models.IntegerField(_("rating"), default=whole(STARTING_RATING))
    games = models.PositiveIntegerField(_("games"), default=0)
    uncounted = models.PositiveIntegerField(_("games that count toward no rank"), default=0)
    wins = models.PositiveIntegerField(_("wins"), default=0)
    last_played_at = models.DateTimeField(_("last played"), default=timezone.now)

    # These are stored, because summing a month of rating changes is too slow for a page load.
    week_change = models.IntegerField(_("change this week"), default=0)
    month_change = models.IntegerField(_("change this month"), default=0)
    trend_due_at = models.DateTimeField(null=True, db_index=True, editable=False)

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        indexes = (
            # Covers every column that ranking reads, so counting a pool needs only the index.
            models.Index(
                fields=("pool", "-shown", "player", "games", "uncounted", "last_played_at"),
                name="rating_ranks",
            ),
            models.Index(fields=("pool", "-week_change"), name="rating_week"),
            models.Index(fields=("pool", "-month_change"), name="rating_month"),
        )
        constraints = (
            models.UniqueConstraint(fields=("player", "pool"), name="one_rating_a_pool"),
        )

    def __str__(self) -> str:
        return f"{self.player}, {self.get_pool_display()}"

    @property
    def losses(self) -> int:
        return self.games - self.wins

    @property
    def win_rate(self) -> int:
        """The share of games won, in per cent."""
        return whole(100 * self.wins / self.games) if self.games else 0

    @property
    def games_needed(self) -> int:
        idle = timezone.now() - self.last_played_at
        return games_needed(games=self.games - self.uncounted, idle=idle)


class RatingChange(models.Model):
    """One entry in the rating ledger. Annulling or restoring a game adds entries and edits none."""

    rating = models.ForeignKey(
        Rating, verbose_name=_("rating"), on_delete=models.PROTECT, related_name="changes"
    )
    table = models.ForeignKey(
        Table, verbose_name=_("table"), on_delete=models.PROTECT, related_name="rating_changes"
    )
    correction = models.PositiveSmallIntegerField(_("correction"), default=0)
    """0 for the game's own entry. Corrections count up from 1, and each undoes the entry before."""
    is_reversal = models.BooleanField(_("reversal"), default=False)
    counts = models.BooleanField(_("counts toward a rank"), default=True)
    won = models.BooleanField(_("won"))
    delta = models.FloatField(_("change"))
    after = models.FloatField(_("rating after"))
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name = _("rating change")
        verbose_name_plural = _("rating changes")
        constraints = (
            models.UniqueConstraint(
                fields=("rating", "table", "correction"), name="a_game_is_rated_once"
            ),
        )

    def __str__(self) -> str:
        return f"{self.delta:+.1f}"
