"""The moves that are made for a player under the Traditional book."""

from datetime import timedelta

import pytest

from games.models import Author
from games.policy.timing import DRAW_ON_PAUSES
from games.rules import DRAW, Book, Opening
from games.services.play.turns import play_move
from tests.play import DAY, fresh, play_until, started, to_act, told


def needs_three_draws(table):
    round_ = table.game.round
    if round_.legal_moves != (DRAW,) or round_.history[-1].move == DRAW or round_.train.is_dead:
        return False
    fits = [tile in round_.train.fitting for tile in round_.boneyard[:-2]]
    return True in fits and fits.index(True) >= 2


def stuck(ann, ben, **options):
    return play_until(started(ann, ben, book=Book.TRADITIONAL, **options), needs_three_draws)


def press_draw(table):
    play_move(
        code=table.code, player_id=to_act(table).player_id, move="draw", version=table.version
    )


@pytest.mark.parametrize("seconds", [0, DAY])
def test_the_leaders_forced_tile_plays_itself(clock, ann, ben, seconds):
    table = started(ann, ben, book=Book.TRADITIONAL, clock=seconds)
    highest = max(
        (tile for hand in table.game.round.hands for tile in hand), key=lambda t: t.lead_rank
    )
    table = clock.run(table, seconds=5)
    assert [turn.move for turn in table.game.round.history] == [Opening(highest)]
    assert table.transcript.authors(1) == [Author.FORCED]


@pytest.mark.parametrize("seconds", [0, DAY])
def test_a_draw_waits_for_one_press_and_then_goes_on_until_a_tile_fits(clock, ann, ben, seconds):
    table = stuck(ann, ben, clock=seconds)
    before = table.game.round
    assert clock.run(table, seconds=20).version == table.version
    press_draw(table)
    after = clock.run(table, seconds=20).game.round
    *missed, last = after.hands[before.turn][len(before.hands[before.turn]) :]
    assert (after.turn, after.train, len(missed) >= 2) == (before.turn, before.train, True)
    assert before.train.fitting.intersection([*missed, last]) == {last}


def test_drawing_on_does_not_call_a_slow_player_to_the_turn_that_they_are_taking(clock, ann, ben):
    table = stuck(ann, ben, clock=DAY)
    player = to_act(table).player
    player.notifications.all().delete()
    press_draw(table)
    assert (clock.run(table, seconds=0).awaited, told(player)) == (table.game.round.turn, [])


def test_the_pause_between_draws_is_short_and_uneven(clock, ann, ben):
    table, pauses = stuck(ann, ben), []
    press_draw(table)
    for _ in range(2):
        table = fresh(table)
        pauses.append(table.due_at - table.idle_since)
        clock.advance(seconds=(pauses[-1] + timedelta(microseconds=37)).total_seconds())
        clock.run(table, seconds=0)
    assert DRAW_ON_PAUSES[0] <= min(pauses) < max(pauses) <= DRAW_ON_PAUSES[1]


def test_a_stand_in_who_draws_in_a_slow_game_finishes_that_turn(clock, ann, ben):
    table = stuck(ann, ben, clock=DAY)
    before, player = table.game.round, to_act(table).player
    after = clock.run(table, days=1).game.round
    assert len(after.train.tiles) == len(before.train.tiles) + 1
    assert after.history[len(before.history)] == (before.turn, DRAW)
    assert sum("a bot moved for you" in line for line in told(player)) == 1
    assert clock.run(table, hours=23).is_live
