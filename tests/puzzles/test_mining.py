"""Mined puzzles are checked by plain minimax on the rules, independently of the solver."""

import json
from functools import cache
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.bots import greedy
from games.rules import SeatView, parse_move, read_record
from tests.puzzles.solving import mined


def wins_for(seat):
    @cache
    def wins(round_):
        if round_.ended:
            return round_.points[seat] > 0
        outcomes = (wins(round_.after(move)) for move in round_.legal_moves)
        return any(outcomes) if round_.turn == seat else all(outcomes)

    return wins


def printed(*arguments):
    call_command("puzzles", *arguments, stdout=(out := StringIO()))
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.parametrize("number", range(12))
def test_one_of_three_or_more_choices_wins_and_not_at_once(number):
    found = mined()[number]
    round_ = found.record.replay().round
    after = {move: round_.after(move) for move in round_.legal_moves}
    effects = {(move.tile, tuple(sorted(r.train.needed))) for move, r in after.items()}
    assert (round_.boneyard, len(effects) >= 3) == ((), True)
    assert [move for move, r in after.items() if wins_for(round_.turn)(r)] == [found.solution]
    assert not after[found.solution].ended


def test_greedy_misses_at_least_half_of_any_first_few_however_it_breaks_ties():
    hits = [
        any(greedy(SeatView.to_act(f.record.replay()), Random(n)) == f.solution for n in range(20))
        for f in mined()
    ]
    assert all(2 * sum(hits[:count]) <= count for count in range(1, len(hits) + 1))


def test_the_command_prints_the_same_puzzles_for_the_same_seed():
    lines = printed("--count", "2", "--seed", "1")
    read = [
        (read_record(json.dumps(line["record"]).encode()), parse_move(line["solution"]))
        for line in lines
    ]
    assert read == [found[:2] for found in mined()[:2]]
    assert printed("--seed", "2") != lines[:1]
    with pytest.raises(CommandError, match="0 or more"):
        printed("--count", "-1")
