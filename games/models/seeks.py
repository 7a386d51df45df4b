from django.conf import settings
from django.db import models
from django.utils import timezone

from games.policy.pairing import Length


class Seek(models.Model):
    """A player waiting for quick pair. Pairing deletes the row, so nobody is paired twice."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="seek"
    )
    rating = models.FloatField()
    length = models.CharField(max_length=6, default=Length.EITHER.value)
    created_at = models.DateTimeField(default=timezone.now)
    absent_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.player)
