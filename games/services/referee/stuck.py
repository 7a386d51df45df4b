"""Stuck tables: those where the referee raised an error. A background job retries each."""

from django.db import transaction

from games.models import Table
from realtime.jobs import cancel_job, queue_job, record_failure, waiting_jobs

STUCK_TABLE = "table"
"""The name of the kind of job that retries a stuck table."""


@transaction.atomic
def mark_stuck(code: str, error: Exception) -> None:
    version = Table.objects.values_list("version", flat=True).get(code=code)
    record_failure(queue_job(STUCK_TABLE, code, version=version), error)


def stuck_tables() -> set[tuple[str, int]]:
    """The (code, version) of each stuck table. A table with a newer version is not stuck."""
    return {(job.subject, job.data["version"]) for job in waiting_jobs(STUCK_TABLE)}


def forget_ended_table(table: Table) -> None:
    cancel_job(STUCK_TABLE, table.code)
