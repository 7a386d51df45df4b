"""No clock runs while its player could not have moved."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Heartbeat
from games.policy.timing import RECONNECTING, SILENT_PROCESS_LIMIT
from games.services.referee import downtime
from games.services.referee.acts import act_on
from games.services.referee.downtime import beat
from tests.play import choosing, fresh, play_until, settled, started, to_act


@pytest.fixture
def run(clock, settings):
    """Let time pass, while each of the named processes beats and referees every second."""

    def run(table, seconds, *processes):
        for _ in range(seconds):
            clock.advance(seconds=1)
            for settings.PROCESS_NAME in processes:
                act_on(code=table.code, clocks_ran_until=beat().clocks_ran_until)
        return fresh(table)

    return run


def seconds_left(table):
    return (table.deadline - timezone.now()).total_seconds()


def test_downtime_costs_nobody_time(clock, ann, ben):
    table = settled(ann, ben, clock=30, pool="duel")
    clock.advance(seconds=10)
    beat()
    clock.advance(hours=2)
    beat()
    assert fresh(table).deadline == timezone.now() + timedelta(seconds=20)
    assert clock.run(table, seconds=19).version == table.version


def test_downtime_does_not_count_as_time_away(clock, ann, ben):
    table = clock.run(settled(ann, ben, clock=30, pool="duel"), seconds=30)
    beat()
    clock.advance(hours=2)
    beat()
    assert clock.run(table, seconds=0).seat_of(ann.pk).away_since == timezone.now()


def test_downtime_moves_an_untimed_tables_expiry_too(ann, clock):
    table = play_until(started(ann, "casual"), choosing(ann))
    beat()
    clock.advance(days=8)
    beat()
    assert fresh(table).due_at == table.due_at + timedelta(days=8)


def test_a_long_catching_up_is_not_taken_for_another_outage(db, clock, monkeypatch):
    monkeypatch.setattr(downtime, "_extend_deadlines", lambda **_: clock.advance(seconds=9))
    beat()
    clock.advance(seconds=60)
    assert beat().at == timezone.now()


def test_with_two_processes_a_clock_runs_out_on_time(run, ann, ben):
    table = settled(ann, ben, clock=15)
    assert run(table, 14, "one", "other").version == table.version
    assert run(table, 1, "one", "other").version > table.version


def test_no_clock_runs_while_one_of_two_processes_is_silent(run, ann, ben):
    table = run(settled(ann, ben, clock=15), 3, "one", "other")
    assert run(table, 20, "one").version == table.version
    assert seconds_left(run(table, 1, "one", "other")) == 12
    assert run(table, 11, "one", "other").version == table.version
    assert run(table, 1, "one", "other").version > table.version


def test_a_process_that_dies_in_a_turns_last_seconds_does_not_cost_the_turn(run, ann, ben):
    table = run(settled(ann, ben, clock=15), 14, "one", "other")
    assert run(table, 5, "one").version == table.version


def test_a_site_that_keeps_stalling_still_enforces_its_clocks(run, ann, ben):
    table = settled(ann, ben, clock=15)
    for _ in range(4):
        run(table, 8, "one")
        run(table, 3)
    assert fresh(table).version > table.version


def test_a_bot_plays_on_while_a_process_is_silent(run, ann):
    table = play_until(started(ann, "casual"), lambda table: to_act(table).bot)
    Heartbeat.objects.create(process="other", at=timezone.now() - timedelta(seconds=5))
    assert run(table, 2, "one").version > table.version


def test_the_clocks_stop_waiting_for_a_process_that_stays_silent(run, ann, ben):
    table = run(settled(ann, ben, clock=15), 3, "one", "other")
    assert seconds_left(run(table, SILENT_PROCESS_LIMIT.seconds + 1, "one")) == 12
    assert list(Heartbeat.objects.values_list("process", flat=True)) == ["one"]
    assert run(table, 12, "one").version > table.version


def test_downtime_is_given_back_once_and_lasts_until_the_last_process_is_back(run, ann, ben):
    table = run(settled(ann, ben, clock=15), 3, "one", "other")
    run(table, 100)
    assert run(table, 20, "one").version == table.version
    assert seconds_left(run(table, 1, "one", "other")) == 12


def test_a_clock_that_had_nearly_run_out_waits_for_the_page_to_reconnect(run, ann, ben):
    table = run(settled(ann, ben, clock=15), 14, "one")
    run(table, 5)
    assert run(table, RECONNECTING.seconds, "one").version == table.version
    assert run(table, 1, "one").version > table.version


def test_a_referee_that_hung_after_its_last_beat_enforces_no_deadline(run, clock, ann, ben):
    table = run(settled(ann, ben, clock=15), 3, "")
    last = beat()
    clock.advance(seconds=20)
    act_on(code=table.code, clocks_ran_until=last.clocks_ran_until)
    assert fresh(table).version == table.version
