from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    """Each label takes a notification's facts, and the `name` of whom it is about."""

    REMOVED = "removed", _("The host has removed you from a table.")
    UNSEATED = "unseated", _("You could not keep your seat at a table.")
    TABLE_CLOSED = "table_closed", _("A table at which you were waiting has closed.")
    DECLINED = "declined", _("%(name)s has declined a rematch.")
    LAPSED = "lapsed", _("Your offer of a rematch has lapsed.")
    GAME_STOPPED = "game_stopped", _("A moderator has stopped a game of yours. It does not count.")
    RATING_CORRECTED = (
        "rating_corrected",
        _(
            "A moderator has annulled rated play that you were in. That moves your rating by"
            " %(change)+d, and is no mark against you."
        ),
    )
    RATING_RESTORED = (
        "rating_restored",
        _("Annulled play that you were in counts again. That moves your rating by %(change)+d."),
    )
    APPEAL_GRANTED = "appeal_granted", _("Your appeal has been granted.")
    APPEAL_REJECTED = "appeal_rejected", _("Your appeal has been rejected.")


class Notification(models.Model):
    """One thing that a player is told. It is worded when it is read."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="notifications"
    )
    kind = models.CharField(max_length=20)
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+"
    )
    facts = models.JSONField(default=dict)
    link = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(Kind(self.kind).label) % {**self.facts, "name": self.about}
