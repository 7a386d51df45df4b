"""Requests that arrive together, each on a thread and a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.refusals import RefusedError
from games.models import Rating, RatingChange, Status, Table
from games.services.play.forfeits import resign
from games.services.play.turns import play_move
from games.services.referee.acts import act_on
from games.services.seating.dealing import sit
from tests.play import (
    beat,
    fresh,
    greedy_move,
    one_move_from_the_end,
    play_until,
    seated,
    started,
    to_act,
)

pytestmark = pytest.mark.django_db(transaction=True)


def together(*calls):
    """Run the calls at the same moment. For each, return True, or False if it was refused."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            call()
        except RefusedError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def next_move(table):
    player_id, move = to_act(table).player_id, greedy_move(table)
    return partial(
        play_move, code=table.code, player_id=player_id, move=move, version=table.version
    )


def test_one_person_gets_the_last_seat_once(ann, ben, cat):
    for _ in range(5):
        table = seated(ann)
        results = together(*(partial(sit, code=table.code, player=p) for p in (ben, ben, cat)))
        assert results in ([True, True, False], [False, False, True])
        assert len(fresh(table).occupants) == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_winning_move_a_timeout_and_a_resignation_end_the_game_once(ann, ben, seed):
    table = play_until(started(ann, ben, pool="duel", clock=30, seed=seed), one_move_from_the_end)
    Table.objects.update(idle_since=timezone.now() - timedelta(seconds=31))
    together(
        next_move(table),
        partial(act_on, code=table.code, clocks_ran_until=timezone.now()),
        partial(resign, code=table.code, player_id=ann.pk),
    )
    assert (fresh(table).status, fresh(table).version) == (Status.FINISHED, table.version + 1)
    assert sorted(RatingChange.objects.values_list("delta", flat=True)) == [-20, 20]


def test_two_games_that_end_together_both_count(ann, ben):
    beat(ann, ben)
    tables = [started(ann, ben, pool="duel"), started(ben, ann, pool="duel")]
    together(*[next_move(play_until(table, one_move_from_the_end)) for table in tables])
    for rating in Rating.objects.all():
        assert rating.games == 3
        assert rating.value == pytest.approx(1500 + sum(c.delta for c in rating.changes.all()))
    assert RatingChange.objects.count() == 6
