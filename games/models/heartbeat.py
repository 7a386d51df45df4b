from django.db import models


class Heartbeat(models.Model):
    """A single row: when a referee last ran. Downtime is added back to the players' clocks."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
