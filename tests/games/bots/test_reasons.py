"""Every reason that a review gives is true of the actual hands and boneyard."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from games.bots.master import winning_chances
from games.bots.reasons import ReasonKind, next_seat, reason
from games.bots.review import Shortfall, shortfalls
from games.rules import DRAW, PASS, Ending, Rules, SeatView
from puzzles.proofs import view_to_act
from study.presenters.decision import verdict
from tests.games.rules.games import MATADORS, positions
from tests.puzzles.solving import mined


def lacks(hand, half):
    return not any(half in tile for tile in hand)


def is_true(found, games, at, played, better):
    round_, end = games[at].round, games[-1].round
    rival = next_seat(SeatView.of(games[at], round_.turn))
    is_needed = [
        any(found.number in e for e in round_.train.after(m).needed) for m in (played, better)
    ]
    match found.kind:
        case ReasonKind.EARLY_MATADOR:
            return played.tile in MATADORS and better.tile not in MATADORS
        case ReasonKind.HEAVY_TILE:
            return end.ended is Ending.BLOCKED and better.tile in end.hands[round_.turn]
        case ReasonKind.LACKS:
            return is_needed == [False, True] and lacks(round_.hands[rival], found.number)
    stuck = [
        game.round
        for game in games[:at]
        if game.round.turn == rival and game.round.legal_moves in {(DRAW,), (PASS,)}
    ]
    was_stuck = any(any(found.number in e for e in r.train.needed) for r in stuck)
    return is_needed == [False, True] and was_stuck


def test_every_reason_is_true_and_each_kind_is_found():
    seen = Counter()
    for rules in (Rules(), Rules(players=3, free_draw=True), Rules(players=4, crosswise=True)):
        for seed in range(25):
            games = list(positions(rules, seed))
            for at, game in enumerate(games[:-1]):
                view = view_to_act(game)
                for played, better in permutations(view.legal_moves[:4], 2):
                    if found := reason(view, played, better, games[-1].round.result):
                        assert is_true(found, games, at, played, better), found
                    seen[found and found.kind] += 1
    assert set(seen) == {None, *ReasonKind}


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        (Shortfall(0.02, 0), "The best move."),
        (Shortfall(1.9, 0.1), "A good move: within 1.9"),
        (Shortfall(2.3, 0.1), "A mistake: 2.3"),
        (Shortfall(6.8, 3), "About 6.8 points worse"),
    ],
)
def test_words_agree_with_figures(loss, words):
    assert verdict(loss).startswith(words)


def test_a_lead_is_safer_the_fewer_rounds_are_left():
    view = replace(view_to_act(next(positions(Rules(), 0))), seat=0, scores=(20, 0))
    chances = [
        winning_chances(
            replace(view, rules=Rules(round_limit=limit)), np.zeros((2, 1, 1), int)
        ).item()
        for limit in (None, 3, 2, 1)
    ]
    assert 0.5 < chances[0] < chances[1] < chances[2] < chances[3] == 1


def test_in_the_last_round_a_review_counts_the_win_and_not_the_margin():
    found = mined()[0]
    view = replace(view_to_act(found.record.replay()), rules=Rules(round_limit=1))
    losses = {move: loss.points for move, loss in shortfalls(view).items()}
    assert losses.pop(str(found.solution)) == 0
    unlimited = shortfalls(replace(view, rules=Rules()))
    assert losses == {move: unlimited[move].points for move in losses}
    far_ahead = replace(view, scores=tuple(99 * (side == view.seat) for side in (0, 1)))
    assert {loss.points for loss in shortfalls(far_ahead).values()} == {0}
