"""Background jobs: claiming them, backing off after a failure, and recording errors."""

import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async as off_loop
from django.utils import timezone

from realtime import jobs
from realtime.jobs import JobError, JobKind, queue_job, remove_old_jobs
from realtime.models import Job
from tests.jobs import run_due_jobs


@pytest.fixture
def kind_of(transactional_db, clock, monkeypatch):
    def make(run, **options):
        monkeypatch.setitem(jobs.kinds, "test", kind := JobKind("test", "Test", run, **options))
        return kind

    return make


def raising(error):
    async def run(job):
        raise error

    return run


def seconds_to_next_try():
    return (Job.objects.get().due_at - timezone.now()).total_seconds()


def test_a_job_runs_when_it_is_due_and_is_then_gone(kind_of, clock):
    async def run(job):
        done.append(job.data)

    done, kind = [], kind_of(run)
    queue_job("test", due_at=timezone.now() + timedelta(seconds=5), number=7)
    run_due_jobs(kind)
    assert done == []
    clock.advance(seconds=5)
    run_due_jobs(kind)
    assert (done, Job.objects.count()) == ([{"number": 7}], 0)


def test_of_two_processes_that_have_read_a_job_one_claims_it(kind_of):
    queue_job("test")
    as_read = [Job.objects.get(), Job.objects.get()]
    kind = kind_of(None, order=lambda due: [as_read.pop()])
    assert [kind.claim() is not None for _ in range(2)] == [True, False]


def test_the_job_of_a_process_that_died_falls_due_again(kind_of, clock):
    kind = kind_of(None)
    queue_job("test")
    assert (kind.claim() is not None, kind.claim()) == (True, None)
    clock.advance(seconds=jobs.CLAIM.seconds)
    assert kind.claim() is not None


def test_a_claim_lasts_for_as_long_as_the_work(kind_of, clock, monkeypatch):
    async def run(job):
        clock.advance(minutes=5)
        for _ in range(1000):
            await asyncio.sleep(0.01)
            if job.due_at > timezone.now():
                break
        claims.append(await off_loop(kind.claim)())

    monkeypatch.setattr(jobs, "RENEW_EVERY", timedelta(milliseconds=10))
    claims, kind = [], kind_of(run)
    queue_job("test")
    run_due_jobs(kind)
    assert (claims, Job.objects.count()) == ([None], 0)


@pytest.mark.parametrize("fails", [False, True])
def test_a_job_that_is_queued_again_while_it_runs_keeps_its_new_time(kind_of, fails):
    async def run(job):
        await off_loop(queue_job)("test", "abc", due_at=timezone.now() + timedelta(seconds=99))
        if fails:
            raise ValueError

    queue_job("test", "abc")
    run_due_jobs(kind_of(run))
    assert (seconds_to_next_try(), Job.objects.get().failures) == (99, 0)


def test_a_failing_job_backs_off_and_is_given_up_without_its_data(kind_of, clock):
    kind, waits = kind_of(raising(ValueError("6-6")), most_failures=4), []
    queue_job("test", link="secret")
    run_due_jobs(kind)
    while Job.objects.get().due_at:
        waits.append(seconds_to_next_try())
        clock.advance(seconds=waits[-1])
        run_due_jobs(kind)
    job = Job.objects.get()
    assert (waits, job.data, job.failures) == ([2, 4, 8], {}, 4)
    assert job.error.startswith("ValueError at test_jobs.py:")
    assert "6-6" not in job.error


def test_a_job_can_ask_for_a_longer_wait(kind_of):
    queue_job("test")
    run_due_jobs(kind_of(raising(JobError("Busy", wait=timedelta(seconds=50)))))
    assert (seconds_to_next_try(), Job.objects.get().error) == (50, "Busy")


def test_only_old_jobs_that_were_given_up_are_removed(kind_of, clock):
    queue_job("test", "final")
    run_due_jobs(kind_of(raising(JobError("No", is_final=True))))
    queue_job("test", "waiting")
    remove_old_jobs()
    assert Job.objects.count() == 2
    clock.advance(days=91)
    remove_old_jobs()
    assert Job.objects.get().subject == "waiting"


def test_the_admin_lists_failing_jobs_and_never_their_data(kind_of, moderator, client_of):
    failing = queue_job("test", "failing", link="secret-link")
    run_due_jobs(kind_of(raising(JobError("It broke"))))
    queue_job("test", "healthy")
    client, path = client_of(moderator), "/admin/realtime/job/"
    for page in (client.get(path).text, client.get(f"{path}{failing.pk}/change/").text):
        assert [word in page for word in ("It broke", "healthy", "secret-link")] == [1, 0, 0]
