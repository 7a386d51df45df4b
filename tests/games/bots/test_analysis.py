"""The analysis: its order, its figures, its reasons, and what it makes of the unseen tiles."""

import json
from collections import Counter
from dataclasses import replace
from math import comb
from random import Random

import numpy as np
import pytest

from benchmarks.reasons import UNMEASURED, holding
from games.bots import (
    Rated,
    Reason,
    ReasonKind,
    Shortfall,
    analyse,
    chances_through,
    fitting_after,
    greedy,
    is_decision,
    whereabouts,
)
from games.bots.chances import winning_chances
from games.bots.endgame import solve
from games.bots.search import real_choices
from games.bots.trials import run_trials
from games.presenters import Explained
from games.presenters.reasons import sentence
from games.rules import (
    ALL_TILES,
    PASS,
    Book,
    Game,
    Record,
    RecordedRound,
    Rules,
    SeatView,
    Tile,
    parse_move,
    parse_tile,
)
from tests.games.bots.positions import decisions
from tests.games.rules.games import BOOK_RULES, label, positions
from tests.puzzles.solving import mined
from tests.server import manage

NAMES = ("Ann", "Ben", "Cat", "Dev")


def dealt(top, moves="", rules=None):
    top = list(map(parse_tile, top.split()))
    game = Game(rules or Rules()).dealt(top + [tile for tile in ALL_TILES if tile not in top])
    for move in moves.split():
        game = game.after(parse_move(move))
    return game


@pytest.mark.parametrize("rules", [Rules(), Rules(players=4, teams=True), *BOOK_RULES], ids=label)
def test_every_legal_move_is_rated_best_first_and_the_best_has_a_reason(rules):
    for game in list(positions(rules, seed=2))[:-1:9]:
        analysis = analyse(view := SeatView.to_act(game))
        assert sorted(analysis) == sorted(map(str, view.legal_moves))
        best, *others = analysis.values()
        assert (best.loss, bool(best.reason)) == ((0, 0), True)
        points = [rated.points for rated in analysis.values()]
        assert points == sorted(points, reverse=True)
        for rated in others:
            assert rated.loss.points == pytest.approx(best.points - rated.points, abs=0.02)


def test_big_losses_have_reasons_and_the_reasons_hold_on_fresh_playouts():
    explained, held, kinds = [], [], Counter()
    for seed in range(3):
        for view in filter(is_decision, map(SeatView.to_act, decisions(Rules(), seed, greedy))):
            rated = analyse(view).values()
            explained += [bool(move.reason) for move in rated if move.loss.points >= 3]
            reasons = {m.reason for m in rated if m.reason and m.reason.kind not in UNMEASURED}
            kinds.update(reason.kind for reason in reasons)
            held += holding(view, reasons)
    assert (len(explained) > 30, len(kinds) >= 4) == (True, True)
    assert (np.mean(explained) >= 0.9, np.mean(held) >= 0.95) == (True, True)


def test_the_check_of_a_reason_fails_for_a_false_one():
    view = SeatView.to_act(next(decisions(Rules(), 0)))
    true = next(r.reason for r in analyse(view).values() if r.reason.kind not in UNMEASURED)
    false = true._replace(better=true.worse, worse=true.better)
    assert holding(view, {true}) + holding(view, {false}) == [True, False]


def test_the_chance_that_the_next_seat_is_stuck_is_what_counting_gives():
    # Ann holds 6-6 and leads, so any seven of the 21 unseen tiles are as likely to be Ben's.
    view = SeatView.to_act(dealt("6-6 1-1 1-6 2-5 3-4 0-0 0-6"))
    for trial in run_trials(view, real_choices(view), seed=0):
        exact = comb(21 - fitting_after(view, trial.move), 7) / comb(21, 7)
        assert trial.is_next_stuck.mean() == pytest.approx(exact, abs=0.04)


def test_a_stated_error_is_how_far_the_worth_moves_with_the_seed():
    view = SeatView.to_act(list(decisions(Rules(), 1, greedy))[3])
    runs = [analyse(view, seed)[str(view.legal_moves[0])] for seed in range(20)]
    assert 0.6 < np.std([run.points for run in runs]) / runs[0].error < 1.6


def test_an_open_endgame_is_exact_even_where_the_move_is_a_pass():
    games = (game for seed in range(40) for game in positions(Rules(), seed))
    game = next(game for game in games if game.round.legal_moves == (PASS,))
    after = SeatView.to_act(game.after(PASS))
    assert analyse(SeatView.to_act(game))["pass"][1:3] == (-max(solve(after).values()), 0)
    exact = {str(move): (margin, 0) for move, margin in solve(after).items()}
    assert {move: rated[1:3] for move, rated in analyse(after).items()} == exact


def test_in_the_last_round_the_analysis_counts_the_win_and_not_the_margin():
    def losses(view):
        return {move: rated.loss.points for move, rated in analyse(view).items()}

    found = mined()[0]
    view = replace(SeatView.to_act(found.record.replay()), rules=Rules(round_limit=1))
    assert losses(view) == losses(replace(view, rules=Rules()))
    assert next(iter(losses(view))) == str(found.solution)
    far_ahead = replace(view, scores=tuple(99 * (side == view.seat) for side in (0, 1)))
    assert set(losses(far_ahead).values()) == {0}


def test_a_lead_is_safer_the_fewer_rounds_are_left():
    view = replace(SeatView.to_act(next(positions(Rules(), 0))), seat=0, scores=(20, 0))
    chances = [
        winning_chances(
            replace(view, rules=Rules(round_limit=limit)), np.zeros((2, 1, 1), int)
        ).item()
        for limit in (None, 3, 2, 1)
    ]
    assert 0.5 < chances[0] < chances[1] < chances[2] < chances[3] == 1


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        (Shortfall(0, 0), "The best move."),
        (Shortfall(1.9, 0.1), "A good move: within 1.9"),
        (Shortfall(2.3, 0.1), "A mistake: 2.3"),
        (Shortfall(6.8, 3), "About 6.8 points worse"),
    ],
)
def test_a_verdict_agrees_with_its_figures(loss, words):
    assert Explained(SeatView.to_act(dealt("6-6")), PASS, Rated(loss), NAMES).verdict.startswith(
        words
    )


def test_every_kind_of_reason_has_a_sentence_with_its_figures():
    view = SeatView.to_act(dealt("6-6 5-5 0-1 1-1 1-2 1-3 1-4"))
    said = {kind: sentence(view, Reason(kind, "5-5", "0-1", 1, 0), NAMES) for kind in ReasonKind}
    assert len(set(said.values())) == len(ReasonKind)
    assert all("5-5" in said[kind] and "0-1" in said[kind] for kind in set(said) - UNMEASURED)
    assert sentence(view, Reason(ReasonKind.FEW_FIT, "5-5", "0-1", 0.61, 0.15), NAMES) == (
        "After 5-5, only 9 unseen tiles fit, so Ben is stuck 6 times in 10."
        " After 0-1, 2 times in 10."
    )


def chances(view, seat):
    return {tile: of[seat] for tiles, of in whereabouts(view) for tile in tiles}


def test_the_lead_shows_where_the_higher_doubles_are():
    ann_leads = dealt("4-4 0-1 0-2 0-3 0-4 0-5 0-6 1-1 1-2 1-3 1-4 1-5 1-6 2-2")
    found = chances(SeatView.of(ann_leads, 0), seat=1)
    assert (found.pop(Tile(5, 5)), found.pop(Tile(6, 6))) == (0, 0)
    assert list(found.values()) == pytest.approx([7 / 19] * 19)
    ben_leads = dealt("5-5 0-1 0-2 0-3 0-4 0-5 0-6 6-6")
    assert chances(SeatView.of(ben_leads, 0), seat=1)[Tile(6, 6)] == 1


def test_after_a_draw_only_the_drawn_tile_can_be_one_that_fitted():
    game = dealt("6-6 1-1 1-2 1-3 1-4 1-5 0-1 0-2 0-3 0-4 0-5 0-6 2-2 2-3", "6-6 draw")
    view = SeatView.of(game, 0)
    found = chances(view, seat=1)
    assert sum(found.values()) == pytest.approx(8)
    for tile in view.train.fitting.intersection(view.unseen):
        assert found[tile] == pytest.approx(1 / 14, abs=0.02)


def test_chances_of_winning_add_up_and_end_with_the_result():
    games = list(positions(Rules(players=3, round_limit=1), seed=4))
    found = chances_through(games)
    assert len(found) == len(games)
    assert all(abs(sum(sides) - 100) <= 1 for sides in found)
    assert found[-1] == [100 * (side == games[-1].winner) for side in range(3)]
    assert max(found[0]) < 100


def test_the_analyse_command_answers_each_line_and_stops_at_a_bad_one(tmp_path):
    deck = tuple(Random(1).sample(ALL_TILES, 28))
    record = Record(Book.STANDARD.rules(), (RecordedRound(moves=(), deck=deck),))
    lines = f"{json.dumps(record.as_mapping())}\n\n{{}}\n"
    result = manage("analyse", "--seed", -5, stdin=lines, check=False, MATADOR_DATA_DIR=tmp_path)
    assert json.loads(result.stdout)["moves"] == [
        {"move": move, "points": r.points, "error": r.error, "reason": r.reason and r.reason.kind}
        for move, r in analyse(SeatView.to_act(record.replay()), -5).items()
    ]
    assert (result.returncode, "Line 3" in result.stderr) == (1, True)


@pytest.mark.parametrize("options", [{}, {"players": 3}, {"reserve": 2}], ids="".join)
def test_no_move_loses_anything_in_a_last_round_that_cannot_change_the_winner(options):
    rules = Rules(round_limit=1, target=250, **options)
    view = SeatView.to_act(next(decisions(rules, 0)))
    far_ahead = replace(
        view, scores=tuple(240 * (side == view.seat) for side in range(rules.sides))
    )
    lost = [max(rated.loss.points for rated in analyse(one).values()) for one in (view, far_ahead)]
    assert lost[0] > 0 == lost[1]
