"""The bots' rules in NumPy must agree with `games.rules`, whatever the mix of options."""

from random import Random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.bits import nth_bit, tables_for
from games.bots.inference import evidence, known_position
from games.bots.playouts import Playouts
from games.bots.search import effect_of
from games.rules import DRAW, PASS, SeatView
from tests.games.rules.games import any_rules, positions


def true_position(game):
    view, round_ = SeatView.to_act(game), game.round
    position, tables = known_position(view, evidence(view)), tables_for(game.rules.set)
    position.hands[:, 0] = [tables.mask_of(hand) for hand in round_.hands]
    position.boneyard[:-1, 0] = [tables.bit[tile] for tile in reversed(round_.boneyard)]
    return position


class Mirror:
    """A judge that chooses at random, and makes the same moves in a real game."""

    def __init__(self, game, rng):
        self.game, self.rng = game, rng

    def make_forced_moves(self):
        while self.game.round.legal_moves in ((DRAW,), (PASS,)):
            self.game = self.game.after(self.game.round.legal_moves[0])

    def __call__(self, position, seat, plays):
        self.make_forced_moves()
        real, view = true_position(self.game), SeatView.of(self.game, seat)
        assert seat == self.game.round.turn
        assert position.hands.tolist() == real.hands.tolist()
        assert position.boneyard_size.tolist() == real.boneyard_size.tolist()
        legal = {effect_of(view, move): move for move in view.legal_moves}
        offered = [(tile, tuple(sorted(ends))) for _, tile, *ends in np.transpose(plays).tolist()]
        assert set(offered) == set(legal)
        chosen = self.rng.randrange(len(offered))
        self.game = self.game.after(legal[offered[chosen]])
        return (np.arange(len(offered)) == chosen).astype(np.float32)


@settings(max_examples=120)
@given(st.integers(0, 10**9))
def test_a_playout_has_the_same_moves_and_the_same_score_as_the_rules(seed):
    rng = Random(seed)
    _dealt, opened, *_ = positions(any_rules(rng), seed)
    mirror = Mirror(opened, rng)
    points = Playouts(true_position(opened), np.random.default_rng(0), mirror).finish()
    mirror.make_forced_moves()
    assert mirror.game.round.ended
    assert tuple(points[:, 0]) == mirror.game.round.points


@given(st.integers(1, 2**55 - 1), st.data())
def test_any_tile_of_a_mask_of_55_can_be_picked(mask, data):
    bits = [1 << place for place in range(55) if mask >> place & 1]
    n = data.draw(st.integers(0, len(bits) - 1))
    assert nth_bit(np.array([mask]), np.array([n])).tolist() == [bits[n]]
