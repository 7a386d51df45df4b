from django.db import models


class Heartbeat(models.Model):
    """When a server process last ran. Downtime is added back to the players' clocks."""

    process = models.CharField(max_length=300, primary_key=True)
    at = models.DateTimeField()
    back_at = models.DateTimeField(null=True)
    """When the process last gave back downtime."""

    def __str__(self) -> str:
        return self.at.isoformat()
