from datetime import timedelta

import pytest

from accounts.refusals import RefusedError
from games.models import Author
from games.services.play.forfeits import come_back, hand_over
from games.services.play.pauses import ask_for_pause, play_on
from tests.play import DAY, choosing, fresh, look, play_until, started, step, told


@pytest.mark.parametrize("seconds", [15, DAY])
def test_a_pause_takes_everyone_and_stops_bots_and_clocks(clock, ann, ben, seconds):
    table = started(ann, ben, "casual", clock=seconds)
    ask_for_pause(code=table.code, player_id=ann.pk)
    table = play_until(table, choosing(ann))
    assert table.deadline
    ask_for_pause(code=table.code, player_id=ben.pk)
    assert clock.run(table, days=3).moves == table.moves
    with pytest.raises(RefusedError, match="paused"):
        step(table)
    look(table, ann)
    play_on(code=table.code, player_id=ben.pk)
    table = fresh(table)
    assert table.deadline - table.idle_since == timedelta(seconds=seconds)
    assert clock.run(table, seconds=seconds - 1).moves == table.moves != step(table).moves


def test_turning_a_pause_down_gives_nobody_more_time(clock, ann, ben):
    table = started(ann, ben, clock=15)
    clock.advance(seconds=10)
    ask_for_pause(code=table.code, player_id=ann.pk)
    play_on(code=table.code, player_id=ben.pk)
    ask_for_pause(code=table.code, player_id=ben.pk)
    assert (fresh(table).is_paused, fresh(table).deadline) == (False, table.deadline)


def test_a_rated_game_cannot_be_paused(ann, ben):
    with pytest.raises(RefusedError, match="cannot be paused"):
        ask_for_pause(code=started(ann, ben, pool="duel", clock=30).code, player_id=ann.pk)


def test_with_no_clock_a_stand_in_plays_for_someone_gone_until_they_are_back(
    clock, ann, ben, client_of
):
    table = play_until(started(ann, ben), choosing(ben))
    clock.advance(minutes=10)
    client_of(ben).get(table.get_absolute_url())
    clock.advance(seconds=299)
    with pytest.raises(RefusedError, match="long enough"):
        hand_over(code=table.code, player_id=ann.pk)
    clock.advance(seconds=1)
    assert "Let a bot play" in client_of(ann).get(table.get_absolute_url()).text
    hand_over(code=table.code, player_id=ann.pk)
    table = clock.run(table, seconds=1)
    assert table.transcript.choosers(1)[-1] == Author.STAND_IN
    come_back(code=table.code, player_id=ben.pk)
    table = play_until(table, choosing(ben))
    assert clock.run(table, hours=1).moves == table.moves


def test_someone_who_timed_out_while_asking_is_not_away_during_the_pause(clock, ann, ben):
    table = play_until(started(ann, ben, clock=15), lambda t: t.moves.count(" ") > 2)
    table = play_until(table, choosing(ann))
    ask_for_pause(code=table.code, player_id=ann.pk)
    assert told(ben)[-1] == "Ann asks for a pause."
    assert clock.run(table, seconds=15).occupants[0].away_since
    ask_for_pause(code=table.code, player_id=ben.pk)
    assert [seat.away_since for seat in fresh(table).occupants] == [None, None]
