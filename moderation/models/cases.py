from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Message, Table

MAX_NOTE_LENGTH = 500


class CaseQuerySet(models.QuerySet["Case"]):
    def open_at(self, moment: datetime) -> Self:
        still_open = models.Q(closed_at=None) | models.Q(closed_at__gte=moment)
        return self.filter(still_open, created_at__lte=moment)


class Case(models.Model):
    """The reports on one player, gathered until a moderator has dealt with them."""

    subject = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        verbose_name=_("player"),
        on_delete=models.PROTECT,
        related_name="cases",
    )
    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True, db_index=True)

    objects = CaseQuerySet.as_manager()

    class Meta:
        db_table = "games_case"
        verbose_name = _("case")
        verbose_name_plural = _("cases")
        permissions = (("moderate", _("Can take moderation actions")),)
        constraints = (
            models.UniqueConstraint(
                fields=("subject",), condition=models.Q(closed_at=None), name="one_open_case"
            ),
        )

    def __str__(self) -> str:
        return _("Case %(number)d") % {"number": self.pk}

    @property
    def admin_url(self) -> str:
        return reverse("admin:moderation_case_change", args=[self.pk])


class Concern(models.TextChoices):
    NAME = "name", _("Name")
    MESSAGE = "message", _("Message")
    GAME = "game", _("Game")
    TEXT = "text", _("A club’s or an event’s text")
    FORFEITS = "forfeits", _("Repeated forfeit wins over one player")
    LOPSIDED = "lopsided", _("A run of lopsided wins over new accounts")
    WALKOUTS = "walkouts", _("Keeps leaving lost team games")
    ENGINE = "engine", _("Plays at the engine’s level in many rated games")


class Report(models.Model):
    """A complaint about a player. `reporter` is None if the site filed it automatically."""

    case = models.ForeignKey(Case, on_delete=models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="reports"
    )
    concern = models.CharField(_("concern"), max_length=8, choices=Concern)
    table = models.ForeignKey(Table, null=True, on_delete=models.PROTECT, related_name="reports")
    message = models.ForeignKey(Message, null=True, on_delete=models.SET_NULL, related_name="+")
    text_key = models.CharField(max_length=40, blank=True, editable=False)
    """Which text is reported, as "kind:key". The kind is a key of `games.hooks.texts`."""
    quote = models.TextField(_("name, message or text"), blank=True)
    note = models.CharField(_("note"), max_length=MAX_NOTE_LENGTH, blank=True)
    figures = models.JSONField(default=dict, editable=False)
    """What the site measured, for a report that it filed on a player's accuracy."""
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        db_table = "games_report"

    def __str__(self) -> str:
        return self.get_concern_display()
