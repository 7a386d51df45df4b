from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.sanctions import MAX_REASON_LENGTH


class Verb(models.TextChoices):
    WARN = "warn", _("Warn")
    MUTE = "mute", _("Mute")
    BAR = "bar", _("Bar from rated play")
    HIDE = "hide", _("Hide from leaderboards")
    SUSPEND = "suspend", _("Suspend")
    LIFT = "lift", _("Lift")
    RENAME = "rename", _("Rename")
    REMOVE_MESSAGE = "remove_message", _("Remove the message")
    REMOVE_TEXT = "remove_text", _("Remove the text")
    ABORT = "abort", _("Abort the game")
    ANNUL = "annul", _("Annul the game")
    ANNUL_RECENT = "annul_recent", _("Annul all recent games")
    RESTORE = "restore", _("Restore the game")
    RESET_LINK = "reset_link", _("Issue a password reset link")
    DEACTIVATE = "deactivate", _("Deactivate the account")
    REACTIVATE = "reactivate", _("Reactivate the account")
    GRANT_APPEAL = "grant_appeal", _("Grant the appeal")
    REJECT_APPEAL = "reject_appeal", _("Reject the appeal")
    CLOSE_CASE = "close_case", _("Close the case")


class ModerationEntry(models.Model):
    """A line of the moderation log. No page can change or remove one."""

    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        verbose_name=_("moderator"),
        on_delete=models.PROTECT,
        related_name="+",
    )
    verb = models.CharField(_("action"), max_length=16, choices=Verb)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        verbose_name=_("player"),
        null=True,
        on_delete=models.PROTECT,
        related_name="moderation_entries",
    )
    # Holds codes, names and times but no prose, so that the log can be shown in any language.
    detail = models.TextField(_("detail"), blank=True)
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        db_table = "games_moderationentry"
        verbose_name = _("log entry")
        verbose_name_plural = _("moderation log")
        ordering = ("-pk",)
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.get_verb_display()
