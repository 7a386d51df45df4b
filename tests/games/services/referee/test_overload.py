"""Work that fails, or piles up, must not make more work."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.models import Outcome, Table
from games.services.play.alarms import alarms
from games.services.play.memory import take_remembered
from games.services.players.guests import EXPIRY_BATCH, expire_guests
from games.services.referee.downtime import beat
from games.services.referee.loop import STUCK_TABLE_JOBS, referee
from realtime.models import Job
from tests.factories import GuestFactory, UserFactory
from tests.jobs import run_due_jobs
from tests.play import fresh, play_until, started, to_act
from tests.staff import act


@pytest.fixture
def broken(clock, ann):
    table = started(ann, "casual")
    Table.objects.filter(pk=table.pk).update(moves="nonsense\n", version=99)
    return table


def test_a_table_that_keeps_raising_is_left_longer_each_time_and_shown_to_staff(
    transactional_db, broken, superuser, client_of, clock
):
    referee._act_on_batch([broken.code])
    waits = []
    for _ in range(4):
        waits.append((Job.objects.get().due_at - timezone.now()).total_seconds())
        clock.advance(seconds=waits[-1])
        run_due_jobs(STUCK_TABLE_JOBS)
    assert waits == [2, 4, 8, 16]
    page = client_of(superuser).get("/admin/realtime/job/").text
    assert broken.code in page
    assert Job.objects.get().error in page
    assert "nonsense" not in page


def test_the_heartbeat_leaves_a_stuck_table_to_its_job_until_the_table_changes(
    broken, clock, monkeypatch
):
    rung = []
    Table.objects.update(due_at=timezone.now())
    referee._act_on_batch([broken.code])
    monkeypatch.setattr(alarms, "set", lambda code, due_at: rung.append(code))
    clock.advance(seconds=2)
    referee._beat_and_set_alarms()
    assert rung == []
    Table.objects.update(version=F("version") + 1)
    referee._beat_and_set_alarms()
    assert rung == [broken.code]


def test_a_stuck_table_that_has_been_mended_plays_on(transactional_db, clock, ann):
    table = play_until(started(ann, "casual"), lambda table: to_act(table).bot)
    Table.objects.update(moves="nonsense\n")
    take_remembered(table.code)
    referee._act_on_batch([table.code])
    Table.objects.update(moves=table.moves)
    clock.advance(seconds=2)
    run_due_jobs(STUCK_TABLE_JOBS)
    assert (fresh(table).version, Job.objects.count()) == (table.version + 1, 0)


def test_suspending_the_player_of_a_broken_table_stops_it(broken, ann, moderator, client_of):
    referee._act_on_batch([broken.code])
    act(moderator, "suspend", ann)
    assert (fresh(broken).outcome, fresh(broken).due_at) == (Outcome.MODERATED, None)
    assert broken.code not in client_of(moderator).get("/admin/realtime/job/").text


def test_giving_back_a_stall_takes_as_many_statements_for_any_number_of_tables(
    db, clock, django_capture_on_commit_callbacks
):
    counts = []
    for tables in (1, 12):
        for _ in range(tables):
            started(UserFactory(), UserFactory(), clock=60)
        beat()
        clock.advance(seconds=5)
        with (
            CaptureQueriesContext(connection) as queries,
            django_capture_on_commit_callbacks(execute=True),
        ):
            beat()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_guests_expire_until_none_is_left(db):
    GuestFactory.create_batch(
        2 * EXPIRY_BATCH + 1, date_joined=timezone.now() - timedelta(days=400)
    )
    assert [expire_guests() for _ in range(3)] == [True, True, False]
    assert not User.objects.exists()
