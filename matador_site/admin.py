"""The admin page that lists failing background jobs."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin
from realtime.jobs import kinds
from realtime.models import Job


def failing_jobs() -> QuerySet[Job]:
    """The jobs whose last try failed, except those of apps that are not installed."""
    return Job.objects.filter(kind__in=kinds, failures__gt=0)


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin[Job]):
    # A job's data is never shown, since it can hold a link to reset a password.
    list_display = fields = ("work", "subject", "error", "failures", "created_at", "due_at")
    list_filter = ("kind",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return failing_jobs()

    @admin.display(description=_("kind"), ordering="kind")
    def work(self, job: Job) -> str:
        return str(kinds[job.kind].label)
