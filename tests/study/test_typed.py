"""A round that is typed in as one seat saw it."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import is_possible
from games.rules import DRAW, Book, Rules, SeatView, parse_tile
from study.typed import TypedRound, dealt_view, others_moves
from tests.games.rules.games import any_rules, positions

HAND = "6-6 0-1 0-2 0-3 0-4 0-5 2-2"


def typed(moves, hand=HAND, leader=0):
    start = dealt_view(Rules(), list(map(parse_tile, hand.split())), leader)
    return TypedRound.read(start, moves)


def as_seen(games):
    """The moves of a round as seat 0 would type them."""
    words = []
    for game in games[1:]:
        seat, move = game.round.history[-1]
        is_own_draw = (seat, move) == (0, DRAW)
        words.append(f"draw:{game.round.hands[0][-1]}" if is_own_draw else str(move))
    return " ".join(words)


@pytest.mark.parametrize("seed", range(40))
def test_a_real_round_under_any_rules_gives_the_views_that_its_seat_had(seed):
    games = list(positions(rules := any_rules(Random(seed)), seed))
    real = [SeatView.of(game, 0) for game in games]
    start = dealt_view(rules, real[0].hand, real[0].leader)
    assert is_possible(start)
    round_ = TypedRound.read(start, as_seen(games))
    assert (round_.error, round_.views[:-1]) == (None, real[:-1])
    for view, game in zip(real, games[1:], strict=False):
        assert view.turn == 0 or game.round.history[-1].move in others_moves(view)
    # With a reserve, a seat may not know of a block until everyone has passed.
    last = replace(round_.views[-1], results=real[-1].results, scores=real[-1].scores)
    assert last == real[-1] or (rules.reserve and all(last.hand_sizes))


@pytest.mark.parametrize(
    "text",
    [
        "6-6 L1-5 L2-0 R1-1 draw:3-3",
        "1. 6-6\r\n2. L1-5\r\n3. L2-0\r\n4. R1-1\r\n5. draw 3-3\r\n",
        "[6|6], [1|5], [0|2], [1|1], Draw (3|3).",
        "6\N{EN DASH}6\N{NO-BREAK SPACE}l 1 - 5;0/2\tr1-1 DRAW:\N{FULLWIDTH DIGIT THREE}-3",
    ],
)
def test_moves_are_read_however_people_write_them(text):
    assert typed(text).moves == ["6-6", "L1-5", "L2-0", "R1-1", "draw:3-3"]


@pytest.mark.parametrize(
    ("moves", "number", "why"),
    [
        ("6-6 banana", 2, "is not a move"),
        ("5-5", 1, "You do not hold 5-5"),
        ("6-6 L1-0", 2, "0-1 is in your own hand"),
        ("6-6 L1-5 L2-0 R1-5", 4, "1-5 has been played already"),
        ("6-6 L1-9", 2, "has no 1-9"),
        ("6-6 L4-5", 2, "4-5 fits neither end"),
        ("6-6 L5-1", 2, "shows 6, so it needs a 1"),
        ("6-6 2-5", 2, "several ways. Give its end, and then the half that touches first: L2-5,"),
        ("6-6 draw:0-1", 2, "Only your own draws name their tile"),
        ("6-6 pass", 2, "Nobody can pass"),
        ("6-6 draw draw:3-3", 3, "You have a tile that fits"),
        ("2-2 L5-5 L2-0 draw draw draw", 5, "You have a tile that fits"),
        # One tile drawn cannot account for two that would have fitted.
        ("6-6 draw L1-0 R1-2 R5-0 L2-5 L2-2 R3-4", 6, "cannot hold 2-5"),
    ],
)
def test_an_impossible_round_is_refused_at_the_move_that_makes_it_so(moves, number, why):
    round_ = typed(moves)
    assert (len(round_.moves) + 1, len(round_.views)) == (number, number)
    assert why in str(round_.error)


def test_the_lead_limits_what_the_others_can_hold():
    hand = "4-4 0-1 0-2 0-3 0-4 0-5 1-2"
    assert "cannot hold 5-5" in str(typed("1-2 R5-5", hand).error)
    assert typed("1-2 draw R5-0 L6-6", hand).error is None
    assert not is_possible(dealt_view(Rules(), list(map(parse_tile, HAND.split())), leader=1))


def test_a_player_who_must_hold_a_fitting_tile_cannot_have_drawn():
    # To have led against 5-5, the other player was dealt 6-6, which fits an end that shows 1.
    hand = "5-5 0-1 0-2 0-3 0-4 0-5 1-5"
    assert "must hold a tile that fits" in str(typed("2-3 L5-1 draw", hand, leader=1).error)
    assert "cannot have drawn it" in str(typed("1-1 draw:6-6", hand, 1).error)


def test_with_a_reserve_the_round_is_over_once_the_others_have_passed():
    for seed in range(99):
        games = list(positions(rules := Book.TRADITIONAL.rules(), seed))
        last = SeatView.of(games[-1], 0)
        round_ = TypedRound.read(dealt_view(rules, last.dealt, last.leader), as_seen(games))
        if round_.views[-1].turn is not None:
            break
    passes = " pass" * (1 + (round_.views[-1].turn == 0))
    assert TypedRound.read(round_.views[0], as_seen(games) + passes).views[-1].turn is None
