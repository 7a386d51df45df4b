from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.tables import Table


class Cause(models.TextChoices):
    LEFT = "left"
    REMOVED = "removed"
    ELSEWHERE = "elsewhere"
    UNABLE = "unable"


class Departure(models.Model):
    """Why a player lost or left a seat in a waiting room. A removed player cannot return."""

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="departures")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="departures"
    )
    cause = models.CharField(max_length=10, choices=Cause)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.player}: {self.cause}"
