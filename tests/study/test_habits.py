"""The course's habits, the player who follows them, and the drills that were mined for them."""

import json
from pathlib import Path
from random import Random

import pytest

from games.bots import analyse, real_choices, solve
from games.rules import Book, Game, Rules, SeatView, parse_move, parse_tile
from study import course
from study.course.habits import (
    EVERY_HABIT,
    Habit,
    answer_count,
    answers,
    blank_balance,
    blank_ends,
    course_move,
    endgame_gain,
    has_follow_up,
)

FOLDER = Path(course.__file__).parent
DRILLS = json.loads((FOLDER / "drills.json").read_text())


def view_after(deck, moves=""):
    """The view of the seat to act in a duel. The deck's missing tiles are added in order."""
    tiles = [parse_tile(tile) for tile in deck.split()]
    game = Game(Rules()).dealt(tiles + [tile for tile in Rules().set.tiles if tile not in tiles])
    for move in moves.split():
        game = game.after(parse_move(move))
    return SeatView.to_act(game)


def views_of_a_round(rules, rng):
    game = Game(rules).dealt(rng.sample(rules.set.tiles, len(rules.set.tiles)))
    while not game.round.ended:
        yield (view := SeatView.to_act(game))
        game = game.after(course_move(view, rng))


def test_a_move_is_counted_as_a_learner_would_count_it():
    view = view_after("0-5 1-2 3-3 0-6 2-5 2-6 4-6 6-6 2-3", "2-3")
    open_move, closing = parse_move("R4-6"), parse_move("L5-0")
    found = " ".join(map(str, answers(view, open_move)))
    assert found == "0-0 0-1 1-1 1-3 1-4 1-5 1-6 3-4 3-5 4-5 5-5 5-6"
    assert answer_count(view, open_move) == 16
    assert (blank_balance(view, open_move), blank_balance(view, closing)) == (0, -1)
    assert (blank_ends(view, open_move), blank_ends(view, closing)) == (0, 1)
    assert has_follow_up(view, open_move)


@pytest.mark.parametrize(
    ("hand", "lead"),
    [("1-1 3-3 5-6 4-6 1-6 0-2 0-0", "3-3"), ("0-0 1-6 2-5 3-4 0-1 1-2 1-4", "1-4")],
)
def test_the_lead_is_the_heaviest_ordinary_double_or_else_the_heaviest_ordinary_tile(hand, lead):
    view = view_after(hand + " 0-3 0-4 0-5 0-6 1-3 1-5 2-3")
    assert str(course_move(view, Random(0))) == lead


def test_a_short_endgame_is_counted_exactly():
    views = [view for seed in range(60) for view in views_of_a_round(Rules(), Random(seed))]
    short = [view for view in views if not view.boneyard_size and sum(view.hand_sizes) <= 6]
    short = [view for view in short if len(view.legal_moves) > 1]
    assert short
    for view in short:
        lead = sum(tile.pips for tile in view.unseen) - sum(tile.pips for tile in view.hand)
        for move, margin in solve(view).items():
            assert lead + endgame_gain(view, move) == margin


@pytest.mark.parametrize("book", Book)
@pytest.mark.parametrize(
    "options", [{}, {"crosswise": True}, {"players": 3}, {"players": 4, "teams": True}]
)
def test_the_course_player_makes_only_legal_moves(book, options):
    for view in views_of_a_round(book.rules(**options), Random(0)):
        assert course_move(view, Random(0), frozenset()) in view.legal_moves


def test_every_habit_has_a_worth_and_six_drills():
    worths = json.loads((FOLDER / "worth.json").read_text())
    assert list(worths) == list(DRILLS) == list(Habit)
    assert min(worths.values()) > 0
    assert {len(drills) for drills in DRILLS.values()} == {6}


@pytest.mark.parametrize("habit", Habit)
def test_a_drill_has_one_right_move_and_it_takes_the_habit_to_find_it(habit):
    for drill in DRILLS[habit]:
        view = view_after(drill["deck"], drill["moves"])
        analysis = analyse(view, seed=0)
        assert sum(not analysis[str(move)].loss.is_mistake for move in real_choices(view)) == 1
        assert analysis[str(course_move(view, Random(0)))].loss.points == 0
        # A lead is this clear only where the other habits agree with it.
        if habit is not Habit.LEAD:
            untaught = course_move(view, Random(0), EVERY_HABIT - {habit})
            assert analysis[str(untaught)].loss.is_mistake
