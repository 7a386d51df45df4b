from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """When a server process last ran. Downtime is added back to the players' clocks."""

    process = models.CharField(max_length=300, primary_key=True)
    at = models.DateTimeField()
    back_at = models.DateTimeField(null=True)
    """When the process last gave back downtime."""

    def __str__(self) -> str:
        return self.at.isoformat()

    @classmethod
    def store_own(cls, at: datetime | models.Expression) -> None:
        """Set this process's heartbeat. Usually that is one statement, with no transaction."""
        own = cls.objects.filter(process=settings.PROCESS_NAME)
        if not own.update(at=at):
            own.get_or_create(process=settings.PROCESS_NAME, defaults={"at": timezone.now()})
