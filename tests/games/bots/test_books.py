"""What the bots know and do under the Traditional and Double-nine books."""

from random import Random

import numpy as np
import pytest

from games.bots import BOTS, Level, greedy
from games.bots.bits import tables_for
from games.bots.endgame import solve
from games.bots.inference import guess_positions
from games.rules import DRAW, PASS, Book, SeatView
from tests.games.bots.positions import decisions

BOOKS = pytest.mark.parametrize("book", [Book.TRADITIONAL, Book.DOUBLE_NINE])


def views(rules, seeds=99):
    return (
        SeatView.to_act(game) for seed in range(seeds) for game in decisions(rules, seed, greedy)
    )


def guessed_hands(view):
    guessed = guess_positions(view, np.random.default_rng(0), size=500, tries=3000)
    return guessed.hands[1 - view.seat]


def mask_of(view, tiles):
    return tables_for(view.rules.set).mask_of(tiles)


@BOOKS
def test_a_round_with_a_reserve_is_never_taken_to_be_solved(book):
    def has_passed(view):
        return any(turn.move == PASS for turn in view.history)

    view = next(v for v in views(book.rules()) if not v.tiles_to_draw and not has_passed(v))
    assert solve(view) == {}
    assert len(set(guessed_hands(view))) > 1


@BOOKS
@pytest.mark.parametrize("lead", ["highest", "any"])
def test_a_forced_lead_shows_that_nobody_was_dealt_a_higher_tile(book, lead):
    def higher(view):
        return [tile for tile in view.unseen if tile.lead_rank > view.train.opening.lead_rank]

    view = next(v for v in views(book.rules(lead=lead)) if len(v.history) == 1 and higher(v))
    assert (guessed_hands(view) & mask_of(view, higher(view))).any() == (lead == "any")


@BOOKS
def test_a_pass_shows_that_the_unseen_tiles_that_fit_are_in_the_reserve(book):
    def fitting(view):
        return view.train.fitting.intersection(view.unseen)

    view = next(
        v for v in views(book.rules(), seeds=999) if v.history[-1].move == PASS and fitting(v)
    )
    assert not (guessed_hands(view) & mask_of(view, fitting(view))).any()


@BOOKS
@pytest.mark.parametrize("level", [Level.CLUB, Level.MASTER])
def test_the_stronger_bots_draw_by_choice_at_times_but_not_always(book, level):
    with_a_choice = [v for v in views(book.rules(), seeds=6) if DRAW in v.legal_moves][:40]
    draws = [BOTS[level](view, Random(0)) == DRAW for view in with_a_choice]
    assert 0 < sum(draws) < len(draws)
