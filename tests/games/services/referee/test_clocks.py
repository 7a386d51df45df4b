from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.refusals import RefusedError
from games.models import Outcome, Rating, Status
from games.services.play.forfeits import come_back, resign, stop_waiting
from tests.play import choosing, fresh, play_out, settled, started, step


def stay_away(clock, table, absent, *, seconds):
    """Let `seconds` pass with `absent` never moving. The others move just before each deadline."""
    end = timezone.now() + timedelta(seconds=seconds)
    while (table := fresh(table)).is_live and timezone.now() < end:
        others = [seat.player for seat in table.people if seat.player != absent]
        is_late = table.deadline and table.deadline - timezone.now() < timedelta(seconds=2)
        if is_late and any(choosing(other)(table) for other in others):
            step(table)
        clock.run(table, seconds=1)
    return fresh(table)


def test_a_turn_that_runs_out_is_played_and_its_player_marked_away(clock, ann, ben):
    table = settled(ann, ben, clock=30)
    assert clock.run(table, seconds=29.9).version == table.version
    table = clock.run(table, seconds=0.1)
    assert table.moves.endswith("!\n")
    assert table.seat_of(ann.pk).away_since == timezone.now()


def test_an_away_seat_has_five_seconds_until_its_player_is_back(clock, ann, ben):
    table = clock.run(settled(ann, ben, clock=30), seconds=30)
    while not choosing(ann)(table):
        table = step(table) if choosing(ben)(table) else clock.run(table, seconds=0.1)
    assert table.deadline - table.idle_since == timedelta(seconds=5)
    come_back(code=table.code, player_id=ann.pk)
    assert fresh(table).deadline - table.idle_since == timedelta(seconds=30)


def test_reloading_never_changes_a_deadline(clock, ann, ben, client_of):
    table = settled(ann, ben, clock=30)
    clock.advance(seconds=10)
    client = client_of(ann)
    client.get(table.get_absolute_url())
    for action in ("sit", "back", "continue"):
        client.post(f"{table.get_absolute_url()}{action}/")
    assert fresh(table).deadline == table.deadline


def test_a_player_who_never_moves_aborts_the_game_unrated(clock, ann, ben):
    table = clock.run(started(ann, ben, clock=15, pool="duel"), seconds=15)
    assert (table.status, table.outcome) == (Status.ABORTED, Outcome.NO_SHOW)
    assert not Rating.objects.exists()


def test_three_minutes_away_forfeits_a_rated_game(clock, ann, ben):
    table = settled(ann, ben, clock=30, pool="duel")
    assert stay_away(clock, table, ann, seconds=30 + 179).is_live
    table = stay_away(clock, table, ann, seconds=2)
    assert (table.outcome, table.winner) == (Outcome.FORFEIT, 1)
    assert Rating.objects.get(player=ann).value == 1480


def test_an_unrated_game_is_forfeited_only_if_the_others_stop_waiting(clock, ann, ben):
    table = stay_away(clock, settled(ann, ben, clock=30), ann, seconds=100)
    with pytest.raises(RefusedError, match="long enough"):
        stop_waiting(code=table.code, player_id=ben.pk)
    assert stay_away(clock, table, ann, seconds=140).is_live
    stop_waiting(code=table.code, player_id=ben.pk)
    assert clock.run(table, seconds=0).outcome == Outcome.FORFEIT


def test_resigning_a_duel_loses_it(ann, ben):
    table = settled(ann, ben, pool="duel")
    resign(code=table.code, player_id=ann.pk)
    assert (fresh(table).winner, Rating.objects.get(player=ben).value) == (1, 1520)


@pytest.mark.parametrize("seed", range(4))
def test_a_bot_takes_a_leavers_seat_and_the_leaver_always_loses(ann, ben, cat, seed):
    table = settled(ann, ben, cat, pool="ffa", seed=seed)
    resign(code=table.code, player_id=ann.pk)
    assert fresh(table).seat_of(ann.pk).bot == "casual"
    table = play_out(table)
    assert table.winner != 0
    assert Rating.objects.get(player=ann).value == 1480


def test_a_team_game_ends_when_one_side_has_no_people_left(ann, ben, cat, dev):
    table = settled(ann, ben, cat, dev, teams=True, pool="teams")
    resign(code=table.code, player_id=ann.pk)
    assert fresh(table).is_live
    resign(code=table.code, player_id=cat.pk)
    assert (fresh(table).outcome, fresh(table).winner) == (Outcome.FORFEIT, 1)


def test_a_table_without_a_clock_expires_after_seven_idle_days(clock, ann, ben):
    table = settled(ann, ben)
    assert clock.run(table, days=6, hours=23).is_live
    assert clock.run(table, hours=1).outcome == Outcome.EXPIRED
