from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.bots import greedy, random_move
from games.bots.inference import Guesses, Style
from games.bots.styles import LEAST_DOUBT, chances_of_greedy
from games.rules import Game, SeatView
from tests.games.bots.test_grandmaster import LEARNED
from tests.games.rules.games import label


def view_after(rules, seed, rounds):
    """Seat 0's view of a new deal, after rounds in which only side 1 was Greedy."""
    rng, game = Random(seed), Game(replace(rules, target=250))
    while len((game := game.dealt(rng.sample(rules.set.tiles, 28))).rounds) <= rounds:
        while not game.round.ended:
            bot = greedy if game.round.turn % 2 else random_move
            game = game.after(bot(SeatView.to_act(game), rng))
    return SeatView.of(game, 0)


@pytest.mark.parametrize("rules", LEARNED, ids=label)
def test_a_few_rounds_tell_a_greedy_seat_from_the_others(rules):
    first = chances_of_greedy(view_after(rules, 0, rounds=0))
    chances = np.array([chances_of_greedy(view_after(rules, seed, rounds=4)) for seed in range(20)])
    assert (chances[:, 1::2] >= first[1]).all()
    assert chances[:, 1::2].mean() > 0.9
    assert chances[:, ::2].mean() < 0.1


def test_a_seat_that_has_been_greedy_is_still_doubted_in_some_guesses():
    view = view_after(LEARNED[0], 1, rounds=6)
    rng, chances = np.random.default_rng(0), chances_of_greedy(view)
    guesses = Guesses(view, rng, 10_000, heeds_lead=False, greedy=chances)
    doubt = np.average(guesses.styles[1] != Style.GREEDY, weights=guesses.weight)
    assert doubt == pytest.approx(LEAST_DOUBT, abs=0.01)
