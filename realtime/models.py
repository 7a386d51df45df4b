from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Job(models.Model):
    """A piece of background work. `realtime.jobs` runs it, and deletes the row when it is done."""

    kind = models.CharField(_("kind"), max_length=10)
    subject = models.CharField(_("subject"), max_length=20, blank=True)
    """What the job is about, such as a table's code. A subject has one job of each kind at most."""
    data = models.JSONField(default=dict, editable=False)
    """Whatever else the work needs. It can hold a secret, such as a link to reset a password."""
    created_at = models.DateTimeField(_("queued"), default=timezone.now)
    due_at = models.DateTimeField(_("next try"), null=True, default=timezone.now)
    """None if the job has been given up."""
    failures = models.PositiveIntegerField(_("failures"), default=0)
    error = models.TextField(_("error"), blank=True)

    class Meta:
        verbose_name = _("failing job")
        verbose_name_plural = _("failing jobs")
        indexes = (models.Index(fields=("kind", "due_at"), name="job_due"),)
        constraints = (
            models.UniqueConstraint(
                fields=("kind", "subject"),
                condition=~models.Q(subject=""),
                name="one_job_a_subject",
            ),
        )

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}".strip()
