from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User

MAX_REASON_LENGTH = 500
MAX_APPEAL_LENGTH = 2000


class Measure(models.TextChoices):
    WARNING = "warning", _("Warning")
    MUTE = "mute", _("Muted in chat")
    RATED_BAR = "rated_bar", _("Barred from rated play")
    HIDDEN = "hidden", _("Hidden from leaderboards")
    SUSPENSION = "suspension", _("Suspended")
    RENAMED = "renamed", _("Name changed")
    MESSAGE_REMOVED = "message_removed", _("Message removed")
    TEXT_REMOVED = "text_removed", _("Club’s or event’s text removed")
    ANNULLED = "annulled", _("Rated results cancelled")
    ABORTED = "aborted", _("Game stopped")


LASTING = (Measure.WARNING, Measure.MUTE, Measure.RATED_BAR, Measure.HIDDEN, Measure.SUSPENSION)
"""The measures that stay in force until they expire or are lifted. The others are one-off acts."""

NOT_UNDONE = {
    Measure.SUSPENSION: _(
        "A successful appeal ends the suspension. Games that you forfeited stay lost."
    ),
    Measure.RENAMED: _("Granting an appeal clears the record, but does not bring the name back."),
    Measure.MESSAGE_REMOVED: _(
        "Granting an appeal clears the record, but does not bring the message back."
    ),
    Measure.TEXT_REMOVED: _(
        "Granting an appeal clears the record, but does not bring the text back."
    ),
    Measure.ANNULLED: _(
        "A successful appeal makes a game count again, unless another player is still at fault "
        "for that game."
    ),
    Measure.ABORTED: _("Granting an appeal clears the record, but does not bring the game back."),
}

FACTS = {
    "table": _("Table %(table)s."),
    "games": _("Games: %(games)d."),
    "name": _("Log in as %(name)s from now on."),
    "nickname": _("Your name is now %(nickname)s."),
    "message": _("“%(message)s”"),
}
"""The keys that `Sanction.facts` can have, each with the sentence that shows it to the player."""


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self, *measures: Measure) -> Self:
        running = models.Q(until=None) | models.Q(until__gt=timezone.now())
        return self.filter(running, measure__in=measures or LASTING, lifted_at=None)

    def games_at_fault(self) -> set[str]:
        """The codes of the games that these sanctions annul, ignoring any that were lifted."""
        standing = self.filter(measure=Measure.ANNULLED, lifted_at=None).only("facts", "player")
        return {code for sanction in standing for code in sanction.table_codes}


class Sanction(models.Model):
    """A moderator's action against a player, with the reason that the player is shown."""

    player = models.ForeignKey(
        User, verbose_name=_("player"), on_delete=models.PROTECT, related_name="sanctions"
    )
    measure = models.CharField(_("measure"), max_length=16, choices=Measure, db_index=True)
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH)
    facts = models.JSONField(default=dict, editable=False)
    issued_by = models.ForeignKey(
        User, verbose_name=_("issued by"), on_delete=models.PROTECT, related_name="+"
    )
    created_at = models.DateTimeField(_("issued"), default=timezone.now)
    until = models.DateTimeField(_("until"), null=True)
    lifted_at = models.DateTimeField(_("lifted"), null=True)
    seen_at = models.DateTimeField(_("read by the player"), null=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.get_measure_display()

    @property
    def detail(self) -> str:
        return " ".join(str(line) % self.facts for key, line in FACTS.items() if key in self.facts)

    @property
    def table_codes(self) -> list[str]:
        """The codes of the games that this sanction applies to."""
        return [self.facts["table"]] if "table" in self.facts else self.facts.get("tables", [])

    @property
    def has_shared_fault(self) -> bool:
        """Whether another sanction keeps one of this sanction's games annulled."""
        others = Sanction.objects.exclude(pk=self.pk)
        return not others.games_at_fault().isdisjoint(self.table_codes)

    @property
    def not_undone_by_appeal(self) -> object:
        """A sentence on what a granted appeal cannot undo, or "" if it undoes everything."""
        return NOT_UNDONE.get(Measure(self.measure), "")

    @property
    def is_lasting(self) -> bool:
        return self.measure in LASTING

    @property
    def is_in_force(self) -> bool:
        is_running = self.until is None or self.until > timezone.now()
        return self.is_lasting and self.lifted_at is None and is_running


class Appeal(models.Model):
    sanction = models.OneToOneField(
        Sanction, verbose_name=_("sanction"), on_delete=models.PROTECT, related_name="appeal"
    )
    text = models.CharField(_("text"), max_length=MAX_APPEAL_LENGTH)
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    granted = models.BooleanField(_("granted"), null=True)
    answer = models.CharField(_("answer"), max_length=MAX_REASON_LENGTH, blank=True)

    class Meta:
        verbose_name = _("appeal")
        verbose_name_plural = _("appeals")

    def __str__(self) -> str:
        return str(self.sanction)
