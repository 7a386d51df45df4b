"""Tables at which the referee has met an error. Each is handed to a job, which tries again."""

from django.db import transaction

from games.models import Table
from realtime.jobs import cancel_job, put_off, queue_job, waiting_jobs

STUCK_TABLE = "table"
"""The kind of job."""


@transaction.atomic
def mark_stuck(code: str, error: Exception) -> None:
    version = Table.objects.values_list("version", flat=True).get(code=code)
    put_off(queue_job(STUCK_TABLE, code, version=version), error)


def stuck_tables() -> set[tuple[str, int]]:
    """The code and version of each table that is left to its job. A new version frees a table."""
    return {(job.subject, job.data["version"]) for job in waiting_jobs(STUCK_TABLE)}


def forget_ended_table(table: Table) -> None:
    cancel_job(STUCK_TABLE, table.code)
