"""Whose review is worked on next, and what the page says meanwhile."""

import pytest
from asgiref.sync import sync_to_async as off_loop
from django.utils import timezone

from realtime.jobs import waiting_jobs
from study.selectors import REVIEW_JOB, review_order
from study.services import grading
from study.services.reviews import REVIEW_JOBS, request_review
from tests.play import beat


@pytest.fixture
def asked(ann, ben):
    """Four finished tables with reviews queued: three that Ann asked for, and then one by Ben."""
    tables = [beat(ann, ben, pool="") for _ in range(4)]
    for table, player in zip(tables, (ann, ann, ann, ben), strict=True):
        request_review(table=table, player_id=player.pk)
    return tables


def order(tables):
    codes = [table.code for table in tables]
    return [codes.index(job.subject) for job in review_order(waiting_jobs(REVIEW_JOB))]


def test_players_take_turns(asked):
    assert order(asked) == [0, 3, 1, 2]


def test_whoever_is_looking_comes_first_and_is_told_their_place(asked, client, clock):
    assert "waiting its turn" not in client.get(f"/t/{asked[2].code}/review/").text
    assert order(asked)[0] == 2
    client.get(f"/t/{asked[0].code}/review/")
    assert "behind 1 other game" in client.get(f"/t/{asked[2].code}/review/").text
    clock.advance(seconds=11)
    assert order(asked) == [0, 3, 1, 2]


async def test_a_review_that_keeps_failing_gives_up_and_can_be_asked_for_again(
    transactional_db, ann, ben, superuser, client_of, monkeypatch
):
    table, client = await off_loop(beat)(ann, ben), await off_loop(client_of)(superuser)
    path, tries = f"/t/{table.code}/review/", 0
    await off_loop(client.post)(path)
    with monkeypatch.context() as patch:
        patch.setattr(grading, "next_round", lambda review: 1 / 0)
        while await waiting_jobs(REVIEW_JOB).aupdate(due_at=timezone.now()):
            tries += await REVIEW_JOBS.run_next_job()
            assert not await REVIEW_JOBS.run_next_job()
    assert tries == grading.MOST_FAILURES
    assert "could not be reviewed" in (await off_loop(client.get)(path)).text
    assert "ZeroDivisionError" in (await off_loop(client.get)("/admin/realtime/job/")).text
    await off_loop(client.post)(path)
    assert await REVIEW_JOBS.run_next_job()
    assert "Accuracy" in (await off_loop(client.get)(path)).text
