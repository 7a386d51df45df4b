"""Attempts to gain or protect a rating without playing."""

import json

import pytest
from django.utils import timezone

from games.models import Author, Conduct, Outcome, Rating, Status, Table
from games.rules import read_record
from games.selectors.facts import TableFacts
from games.selectors.leaderboard import Leaderboard
from games.selectors.ratings import ledger_faults
from games.selectors.records import exported_record
from games.services.play.attendance import note_shown
from games.services.play.forfeits import resign
from tests.play import beat, fresh, one_move_from_the_end, play_until, started, step, to_act


@pytest.mark.parametrize(
    ("other", "options", "strikes"),
    [
        (None, {"pool": "duel", "clock": 15}, 1),
        ("casual", {"pool": "solo", "clock": 15}, 1),
        ("casual", {"pool": "solo"}, 1),
        (None, {"clock": 15}, 0),
    ],
)
def test_letting_a_rated_hand_run_out_is_a_strike(clock, ann, ben, other, options, strikes):
    table = started(ann, other or ben, **options)
    absent = ann if other else to_act(table).player
    Table.objects.update(origin="bots" if other else "hosted")
    note_shown(TableFacts.of(table), absent.pk)
    assert clock.run(table, hours=25).status == Status.ABORTED
    struck = list(Conduct.objects.values_list("player", "strikes"))
    assert struck == [(absent.pk, 1)] * strikes


def ending_after_stand_ins(table, moves_by_seat):
    """Play to the end, marking a seat's last `moves_by_seat[seat]` moves as a stand-in's."""
    table = play_until(table, one_move_from_the_end)
    lines, left = [line.split() for line in table.moves.splitlines()], dict(moves_by_seat)
    for round_, words in reversed(list(zip(table.game.rounds, lines, strict=True))):
        for index, turn in reversed(list(enumerate(round_.history))):
            if left.get(turn.seat):
                words[index] = str(turn.move) + Author.STAND_IN
                left[turn.seat] -= 1
    Table.objects.update(moves="".join(" ".join(words) + "\n" for words in lines))
    table.seats.filter(number__in=moves_by_seat).update(away_since=timezone.now())
    return step(table)


def leading_but_not_to_move(*players, **options):
    """A duel that is one move from its end, and the seat that does not make that move."""
    table = play_until(started(*players, seed=4, **options), one_move_from_the_end)
    return table, 1 - table.game.round.turn


@pytest.mark.parametrize(
    ("pool", "moves", "forfeits"), [("duel", 5, True), ("duel", 4, False), ("", 5, True)]
)
@pytest.mark.slow
def test_a_stand_in_cannot_win_a_game_for_someone_who_walked_away(ann, ben, pool, moves, forfeits):
    table, leader = leading_but_not_to_move(ann, ben, pool=pool)
    table = ending_after_stand_ins(table, {leader: moves})
    seat = table.occupants[leader]
    assert table.game.winner == leader
    assert (table.outcome == Outcome.FORFEIT, seat.won) == (forfeits, not forfeits)
    assert Conduct.objects.filter(player=seat.player).exists() == bool(pool and forfeits)
    assert seat.rating_change == (None if not pool else -20 if forfeits else 20)
    assert read_record(json.dumps(exported_record(table)).encode()).replay().winner == leader


def test_forfeits_before_any_score_bring_no_rank(ann, ben, cat, dev):
    for loser in (ben, cat, dev) * 2:
        beat(ann, loser)
    assert Leaderboard("duel").ranked == 0
    assert Rating.objects.get(player=ann).games_needed == 5
    table = play_until(started(ann, ben, pool="duel"), lambda table: any(table.game.scores))
    resign(code=table.code, player_id=ben.pk)
    assert Rating.objects.get(player=ann).games_needed == 4
    assert list(ledger_faults()) == []


def test_a_win_that_is_not_paid_says_why(ann, ben, client_of):
    pages = [client_of(ann).get(fresh(beat(ann, ben)).get_absolute_url()).text for _ in range(4)]
    assert ["gains nothing" in page for page in pages] == [False, False, False, True]
