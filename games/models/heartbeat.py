from django.db import models


class Heartbeat(models.Model):
    """One row: when a referee last ran. A gap in it is downtime, which players get back."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
