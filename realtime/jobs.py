"""Jobs: background work that is stored, so that it survives a restart and can be retried.

A process claims a job that is due by moving its due time ahead. If the process dies, the job falls
due again, so a job must be safe to run twice. A job that fails is retried after longer and longer
waits, and the admin lists it with its error.
"""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from channels.db import database_sync_to_async
from django import db
from django.db.models import QuerySet
from django.utils import timezone

from realtime.chores import add_chore, wake_chores
from realtime.models import Job
from realtime.retries import back_off

CHECK_EVERY = timedelta(seconds=1)
CLAIM = timedelta(seconds=30)
"""How long other processes leave a claimed job alone. The claim is renewed while the job runs."""
RENEW_EVERY = CLAIM / 3
GIVEN_UP_KEPT_FOR = timedelta(days=90)

logger = logging.getLogger(__name__)


class JobError(Exception):
    """An expected failure of a job. The admin shows its message, which must not name any user.

    With `is_final`, the job is given up. Otherwise the next try comes no sooner than `wait`.
    """

    def __init__(self, why: str, *, is_final: bool = False, wait: timedelta = timedelta()) -> None:
        super().__init__(why)
        self.is_final, self.wait = is_final, wait


def longest_due(due: QuerySet[Job]) -> Iterable[Job]:
    return due.order_by("due_at")[:1]


@dataclass(frozen=True)
class JobKind:
    """A kind of job, and how to do it. Each process runs one job of each kind at a time."""

    name: str
    label: Any
    run: Callable[[Job], Awaitable[datetime | None]]
    """Does the work. It returns None if the job is done, or else the time to run it again."""
    most_failures: int | None = None
    """How many failures in a row make the job be given up. None means no limit."""
    order: Callable[[QuerySet[Job]], Iterable[Job]] = longest_due
    """Given the jobs that are due, returns those to try to claim, the most pressing first."""

    async def run_next_job(self) -> bool:
        """Run one job that is due, and say whether there was one."""
        if (job := await database_sync_to_async(self.claim)()) is None:
            return False
        try:
            again_at = await _while_renewing_claim(job, self.run(job))
        except Exception as error:
            if isinstance(error, JobError):
                logger.warning("The job “%s” failed: %s", job, error)
            else:
                logger.exception("The job “%s” failed", job)
            await database_sync_to_async(record_failure)(job, error)
        else:
            await database_sync_to_async(_finish)(job, again_at)
        return True

    def claim(self) -> Job | None:
        due = Job.objects.filter(kind=self.name, due_at__lte=timezone.now())
        return next((job for job in self.order(due) if _extend_claim(job)), None)


kinds: dict[str, JobKind] = {}


def add_job_kind(kind: JobKind) -> None:
    """Have each server process run the jobs of a kind. Call this from an app's `ready`."""
    kinds[kind.name] = kind
    add_chore(kind.run_next_job, every=CHECK_EVERY, watches_queue=True)


def queue_job(kind: str, subject: str = "", *, due_at: datetime | None = None, **data: Any) -> Job:
    """Store a job, due at once by default. It replaces any job with the same kind and subject."""
    fields = {"due_at": due_at or timezone.now(), "data": data, "failures": 0, "error": ""}
    if subject:
        job, _created = Job.objects.update_or_create(kind=kind, subject=subject, defaults=fields)
    else:
        job = Job.objects.create(kind=kind, **fields)
    wake_chores()
    return job


def cancel_job(kind: str, subject: str) -> None:
    Job.objects.filter(kind=kind, subject=subject).delete()


def waiting_jobs(kind: str) -> QuerySet[Job]:
    """The jobs of a kind that have not been given up."""
    return Job.objects.filter(kind=kind, due_at__isnull=False)


def record_failure(job: Job, error: Exception) -> None:
    """Record that a job has failed, and set its next try or give it up."""
    known = error if isinstance(error, JobError) else JobError(_type_and_place(error))
    failures, most = job.failures + 1, kinds[job.kind].most_failures
    outcome: dict[str, Any] = {"due_at": timezone.now() + max(back_off(failures), known.wait)}
    if known.is_final or (most is not None and failures >= most):
        outcome = {"due_at": None, "data": {}}
    _unchanged(job).update(failures=failures, error=str(known), **outcome)


def remove_old_jobs() -> None:
    Job.objects.filter(due_at=None, created_at__lt=timezone.now() - GIVEN_UP_KEPT_FOR).delete()


def _unchanged(job: Job) -> QuerySet[Job]:
    """A query for the job's row. It is empty if the job has since been re-queued or re-claimed."""
    return Job.objects.filter(pk=job.pk, due_at=job.due_at)


def _extend_claim(job: Job) -> bool:
    until = timezone.now() + CLAIM
    if is_ours := bool(_unchanged(job).update(due_at=until)):
        job.due_at = until
    return is_ours


async def _while_renewing_claim(job: Job, work: Awaitable[datetime | None]) -> datetime | None:
    task = asyncio.ensure_future(work)
    try:
        while not (await asyncio.wait([task], timeout=RENEW_EVERY.total_seconds()))[0]:
            with suppress(db.Error):
                await database_sync_to_async(_extend_claim)(job)
        return task.result()
    finally:
        task.cancel()


def _finish(job: Job, again_at: datetime | None) -> None:
    if again_at is None:
        _unchanged(job).delete()
    else:
        _unchanged(job).update(due_at=again_at, failures=0, error="")


def _type_and_place(error: Exception) -> str:
    """Describe an error for the admin. Its message is left out, as it could name a hidden tile."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{place}"
