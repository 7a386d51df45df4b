from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from notifications.kinds import ACCEPTANCES, ASKS_TO_COME, Kind, sentence

MAX_ENDPOINT_LENGTH = 1000
USUALLY_LASTS = timedelta(days=3)


class Channel(models.TextChoices):
    MAIL = "mail", _("Email")
    PUSH = "push", _("Alerts")


class Notification(models.Model):
    """A message for one player. Its text is built when it is shown, in the reader's language."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="notifications"
    )
    kind = models.CharField(max_length=20)
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+"
    )
    facts = models.JSONField(default=dict)
    link = models.CharField(max_length=300)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read_at = models.DateTimeField(null=True)
    mailed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = (models.Index(fields=("player", "read_at"), name="notification_unread"),)

    def __str__(self) -> str:
        return sentence(self.kind, {**self.facts, "name": self.about or _("a bot")})

    @property
    def lasts(self) -> timedelta:
        """How long after its creation the notification is still worth pushing."""
        return timedelta(seconds=self.facts.get("lasts", USUALLY_LASTS.total_seconds()))

    @property
    def needs_attention(self) -> bool:
        return self.kind in {*ASKS_TO_COME, *ACCEPTANCES, Kind.STARTED, Kind.EVENT_SOON}


class Subscriber(models.Model):
    """A player's choice of topics for mail and pushes. A player with no row gets every topic."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="+"
    )
    muted = models.JSONField(default=dict)
    """The topics that are not to be sent, by channel."""

    def __str__(self) -> str:
        return str(self.player)


class Subscription(models.Model):
    """A browser's Web Push subscription. It is deleted with its session, so logging out ends it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="subscriptions"
    )
    session = models.OneToOneField(Session, on_delete=models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True)
    keys = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.player)
