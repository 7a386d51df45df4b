import json
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import BOTS, Level, choose_move, greedy, random_move
from games.bots.analysis import Shortfall, accuracy, analyse, is_decision
from games.bots.bits import tables_for
from games.bots.chances import winning_chances
from games.bots.endgame import solve
from games.bots.inference import guess_positions
from games.rules import ALL_TILES, DRAW, Game, Record, RecordedRound, Rules, SeatView
from tests.games.bots.positions import decisions
from tests.games.rules.games import BOOK_RULES, RULE_SETS, label, reshuffled
from tests.server import manage


@pytest.mark.parametrize("rules", RULE_SETS + BOOK_RULES, ids=label)
def test_every_level_plays_every_rule_set(rules):
    for game in list(decisions(rules, seed=1))[::2]:
        for level in Level:
            assert choose_move(level, SeatView.to_act(game), 0) in game.round.legal_moves


@settings(max_examples=30)
@given(st.sampled_from(RULE_SETS + BOOK_RULES), st.integers(0, 10**6))
def test_reshuffling_unseen_tiles_changes_no_move_and_no_grade(rules, seed):
    rng = Random(seed)
    game = rng.choice(list(decisions(rules, seed)))
    view, other = SeatView.to_act(game), SeatView.to_act(reshuffled(game, game.round.turn, rng))
    for level in Level:
        assert choose_move(level, view, seed) == choose_move(level, other, seed)
    assert analyse(view) == analyse(other)


@pytest.mark.parametrize("free_draw", [False, True])
def test_a_draw_shows_that_nothing_fitted_unless_draws_are_free(free_draw):
    rules = Rules(free_draw=free_draw)
    view = next(
        view
        for seed in range(99)
        for view in map(SeatView.to_act, decisions(rules, seed, greedy))
        if 1 < len(view.history) < 5 and view.history[-1].move == DRAW
    )
    guessed = guess_positions(view, np.random.default_rng(0), size=500, tries=3000)
    hands, mask_of = guessed.hands[1 - view.seat], tables_for(rules.set).mask_of
    assert set(np.bitwise_count(hands)) == {view.hand_sizes[1 - view.seat]}
    assert not (hands & ~mask_of(view.unseen)).any()
    # The tile that was drawn may fit.
    assert (np.bitwise_count(hands & mask_of(view.train.fitting)).max() > 1) == free_draw


@pytest.mark.parametrize("options", [{}, {"crosswise": True}, {"scoring": "out_wins"}], ids="".join)
def test_the_endgame_solver_agrees_with_trying_every_line(options):
    def margin(round_, seat):
        if round_.ended:
            return round_.points[seat] - round_.points[1 - seat]
        values = [margin(round_.after(move), seat) for move in round_.legal_moves]
        return max(values) if round_.turn == seat else min(values)

    endgames = [
        game
        for seed in range(120)
        for game in decisions(Rules(free_draw=True, **options), seed)
        if not game.round.boneyard and sum(map(len, game.round.hands)) <= 9
    ]
    assert len(endgames) > 10
    for game in endgames:
        round_ = game.round
        exact = {move: margin(round_.after(move), round_.turn) for move in round_.legal_moves}
        assert solve(SeatView.to_act(game)) == exact
        assert exact[choose_move(Level.MASTER, SeatView.to_act(game))] == max(exact.values())


def test_points_past_the_target_are_worth_nothing_more():
    scores = np.array([[100, 180, 90, 50], [99, 0, 50, 50]])
    view = SeatView.of(Game(Rules()).dealt(ALL_TILES), 0)
    ((sure, surer, ahead, level),) = winning_chances(view, scores[:, None])
    assert 1 == sure == surer > ahead > level == 0.5


def test_a_gap_is_a_mistake_only_when_it_clearly_exceeds_its_error():
    gaps = [Shortfall(6, 1), Shortfall(6, 2.5), Shortfall(0.5, 0)]
    assert [gap.is_mistake for gap in gaps] == [True, False, False]


@pytest.mark.slow
def test_accuracy_ranks_random_below_greedy_below_master():
    def graded(bot):
        views = [
            SeatView.to_act(game) for seed in range(12) for game in decisions(Rules(), seed, bot)
        ]
        choices = [(view, str(bot(view, Random(0)))) for view in views if is_decision(view)]
        return accuracy([analyse(view)[move].loss.points for view, move in choices], Rules().set)

    assert graded(random_move) < graded(greedy) < graded(BOTS[Level.MASTER])


def test_the_bot_command_answers_each_line_and_stops_at_a_bad_one(tmp_path):
    record = Record(Rules(), (RecordedRound(moves=(), deck=ALL_TILES),))
    line = json.dumps(record.as_mapping())
    arguments = ("bot", "--level", "master", "--seed", 5)
    result = manage(
        *arguments, stdin=f"{line}\n{line}\n{{}}\n", check=False, MATADOR_DATA_DIR=tmp_path
    )
    assert (
        result.stdout.split()
        == [str(choose_move(Level.MASTER, SeatView.to_act(record.replay()), 5))] * 2
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Line 3" in result.stderr
