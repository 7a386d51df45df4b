import traceback
from pathlib import Path

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.tables import Table


def describe(error: BaseException) -> str:
    """An error's kind and place. Its message is left to the log, as it could name a hidden tile."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{place}"


class Fault(models.Model):
    """A table at which the referee could not act. It is past once the table has a new version."""

    table = models.OneToOneField(
        Table, verbose_name=_("table"), primary_key=True, on_delete=models.CASCADE
    )
    version = models.PositiveIntegerField(editable=False)
    failures = models.PositiveIntegerField(_("failures"))
    error = models.TextField(_("error"))
    failed_at = models.DateTimeField(_("last failed"), default=timezone.now)

    class Meta:
        verbose_name = _("stuck table")
        verbose_name_plural = _("stuck tables")

    def __str__(self) -> str:
        return self.error
