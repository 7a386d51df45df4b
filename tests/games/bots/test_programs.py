"""`manage.py measure_bot`, which plays another program against the levels."""

import re
import shlex
import sys
from contextlib import suppress
from io import StringIO
from random import Random

import psutil
import pytest
from django.core.management import CommandError, call_command

from games.bots import BOTS, Level, greedy, random_move
from games.bots.contest import as_contender, wilson_interval, wins_game
from games.bots.program import disguised
from games.rules import Rules, SeatView, read_record
from tests.games.bots.positions import decisions
from tests.games.rules.games import BOOK_RULES, RULE_SETS, label, reshuffled
from tests.server import wait_for

EXAMPLE = [sys.executable, "-m", "examples.offline_bot"]


def measure(*arguments):
    call_command("measure_bot", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue().splitlines()


def script(text):
    return "--", sys.executable, "-c", text


def test_a_program_gets_the_win_rate_that_its_moves_earn():
    first = "from games.rules import *; import sys\nfor line in sys.stdin.buffer: print("
    first += "read_record(line).replay().round.legal_moves[0], flush=True)"
    rules, own = Rules(round_limit=1), as_contender(lambda view, rng: view.legal_moves[0])
    # Club's moves do not depend on the random numbers, which the disguise uses too.
    rival = as_contender(BOTS[Level.CLUB])
    wins = sum(wins_game(own, rival, rules, seed=f"3 club {n}", number=n) for n in range(20))
    low, high = wilson_interval(wins, 20)
    options = ("--level", "club", "--games", "20", "--seed", "3", "--rules", '{"round_limit": 1}')
    assert 0 < wins < 20
    assert measure(*options, *script(first)) == [
        f"Against club: won {wins} of 20, {wins / 20:.1%} (95% interval {low:.1%} to {high:.1%})"
    ]


def test_a_program_never_plays_a_deal_whose_deck_it_has_been_shown(tmp_path):
    log, levels = tmp_path / "log", ("--level", "beginner", "--level", "casual")
    program = f"tee {log} | {shlex.join(EXAMPLE)}"
    measure(*levels, "--games", "4", "--rules", '{"round_limit": 2}', "--", "sh", "-c", program)
    records = map(read_record, log.read_bytes().splitlines())
    assert len({record.rounds[0].deck for record in records if record.rounds[1:]}) == 8


def test_the_example_plays_every_level():
    lines = measure("--games", "1", "--rules", '{"round_limit": 1}', "--", *EXAMPLE)
    assert [re.match(r"Against (\w+): won [01] of 1,", line)[1] for line in lines] == list(Level)


def test_the_interval_is_wilsons():
    assert wilson_interval(60, 100) == pytest.approx((0.502, 0.691), abs=0.001)
    assert (wilson_interval(0, 3)[0], wilson_interval(3, 3)[1]) == pytest.approx((0, 1))


@pytest.mark.parametrize("rules", RULE_SETS + BOOK_RULES, ids=label)
def test_a_program_is_sent_its_own_view_and_nothing_of_the_other_hands(rules):
    games = [game for bot in (random_move, greedy) for game in decisions(rules, 4, bot)][::3]
    differs = []
    for game in games:
        sent = disguised(game, Random(0)).replay()
        assert SeatView.of(sent, game.round.turn) == SeatView.to_act(game)
        other = reshuffled(game, game.round.turn, Random(1))
        assert disguised(other, Random(0)).rounds[-1].deck == sent.round.deck
        differs.append(sent.round.deck != game.round.deck)
    assert any(differs)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (script("input()"), "ended without an answer"),
        (script("pass"), "ended without an answer"),
        (script("input(); print('hello')"), "answered 'hello'.*is not a move"),
        (script("input(); print('pass')"), "answered 'pass'"),
        (script("import os; input(); os.write(1, bytes([255]) * 10**6)"), "is not a move"),
        (("--patience", "1", *script("input(); input()")), "no answer in 1 s.*flush"),
        (("no-such-program",), "no-such-program did not start"),
        (("--games", "0", "true"), "1 or more"),
        (("--rules", "[]", "true"), "must be a JSON object"),
        (("--rules", "players=3", "true"), "must be a JSON object"),
        (("--rules", '{"players": 9}', "true"), "players must be 2 to 8"),
    ],
)
def test_a_program_or_an_option_that_is_at_fault_is_named(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        measure("--level", "casual", *arguments)


def test_a_program_may_finish_its_own_work_and_a_stuck_one_is_ended_with_its_launcher(tmp_path):
    one_game = ("--level", "casual", "--games", "1", "--rules", '{"round_limit": 1}')
    log = tmp_path / "log"
    measure(*one_game, "--", "sh", "-c", f"{shlex.join(EXAMPLE)} && echo done > {log}")
    assert log.read_text() == "done\n"
    with pytest.raises(CommandError, match="no answer"):
        measure(*one_game, "--patience", "1", "--", "sh", "-c", f"sleep 99 & echo $! > {log}; wait")
    with suppress(psutil.NoSuchProcess):
        engine = psutil.Process(int(log.read_text()))
        wait_for(lambda: engine.status() == psutil.STATUS_ZOMBIE)
