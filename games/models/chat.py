from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.words.text import one_line
from games.models.tables import Table

MAX_MESSAGE_LENGTH = 300


class Preset(models.TextChoices):
    """Set phrases that any player may send. None of them can tell a partner about a hand."""

    HELLO = "hello", _("Hello")
    LUCK = "luck", _("Good luck")
    NICE = "nice", _("Well played")
    THANKS = "thanks", _("Thanks")
    MOMENT = "moment", _("One moment")
    GOOD_GAME = "good_game", _("Good game")


class Message(models.Model):
    """A chat message at a table. If a moderator removes it, it is hidden but kept as evidence."""

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="messages")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        verbose_name=_("author"),
        on_delete=models.CASCADE,
        related_name="messages",
    )
    text = models.CharField(_("text"), max_length=MAX_MESSAGE_LENGTH, blank=True)
    preset = models.CharField(_("preset"), max_length=10, choices=Preset, blank=True)
    created_at = models.DateTimeField(_("sent"), default=timezone.now)
    removed_at = models.DateTimeField(_("removed"), null=True)

    class Meta:
        verbose_name = _("message")
        verbose_name_plural = _("messages")

    def __str__(self) -> str:
        return one_line(self.text) or self.get_preset_display()
