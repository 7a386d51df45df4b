from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.bots import BOTS, Level, choose_move, greedy, random_move, real_choices, solve
from games.bots.inference import guess_positions
from games.bots.network.clues import Clues, Reading
from games.bots.network.history import History
from games.bots.network.inputs import TABLES, player_inputs
from games.bots.network.networks import WEIGHTS, Networks, TableKind, networks_for
from games.bots.network.playouts import NetworkPlayouts
from games.bots.network.search import Effort, guess_deals, look_ahead
from games.bots.trials import standard_error
from games.rules import Book, DrawRule, Rules, SeatView
from tests.games.bots.positions import decisions
from tests.games.bots.test_fast_rules import Mirror, true_position
from tests.games.rules.games import label, positions
from training.self_play import Match, deal

LEARNED = [replace(kind.rules, draw=draw) for kind in TableKind for draw in DrawRule]
NOT_LEARNED = [
    Rules(players=3),
    Rules(players=4),
    Rules(crosswise=True),
    Rules(free_draw=True),
    Rules(hand=5),
    Rules(reserve=2),
    Rules(lead="highest"),
    Rules(scoring="out_wins"),
    Rules(set=9),
    Book.TRADITIONAL.rules(),
]


def history_of(view):
    return History(view, networks_for(view.rules))


def by_network(view, rng):
    moves = real_choices(view)
    return moves[history_of(view).ratings(moves).argmax() if len(moves) > 1 else 0]


def test_all_the_weights_take_under_two_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 2_000_000


@pytest.mark.parametrize("options", [{"target": 25}, {"round_limit": 3}, {"hand": 7}], ids="".join)
def test_the_length_of_a_game_does_not_change_which_networks_play_it(options):
    assert networks_for(Rules(**options)) is networks_for(Rules()) is not None


@pytest.mark.parametrize("rules", NOT_LEARNED, ids=label)
def test_under_rules_that_it_has_not_learned_grandmaster_plays_as_master(rules):
    assert networks_for(rules) is None
    for view in list(map(SeatView.to_act, decisions(rules, seed=2)))[:3]:
        assert choose_move(Level.GRANDMASTER, view, 7) == choose_move(Level.MASTER, view, 7)


@pytest.mark.parametrize("rules", LEARNED, ids=label)
def test_a_network_is_shown_the_same_in_a_playout_as_in_a_real_game(rules):
    class Mirrored(NetworkPlayouts):
        def _choose(self, seat, plays):
            mirror.make_forced_moves()
            history = history_of(SeatView.of(mirror.game, seat))
            real = true_position(mirror.game), history.clues_now(1)
            shown.append([player_inputs(*at, seat, first) for at in (real, self.state)])
            return np.flatnonzero(mirror(self.positions, seat, plays))

        @property
        def state(self):
            return self.positions, self.clues

    shown, first = [], np.zeros(1, np.int64)
    for seed in range(10):
        _dealt, opened, *_ = positions(rules, seed)
        mirror, clues = (
            Mirror(opened, Random(seed)),
            history_of(SeatView.to_act(opened)).clues_now(1),
        )
        Mirrored(true_position(opened), clues, Networks(None, None), None).finish()
    assert len(shown) > 100
    for real, played_out in shown:
        assert played_out == pytest.approx(real, abs=1e-5)


@pytest.mark.parametrize("rules", LEARNED, ids=label)
@pytest.mark.parametrize(("bot", "reading"), [(random_move, 0), (greedy, Reading.GREEDY)])
def test_the_clues_hardly_ever_rule_out_a_tile_that_is_held(rules, bot, reading):
    looked_greedy, wrong = [], []
    for game in (game for seed in range(8) for game in decisions(rules, seed, bot)):
        clues = history_of(SeatView.to_act(game)).clues_now(1)
        looked_greedy.append(clues.may_be_greedy.all())
        for hand, ruled_out in zip(game.round.hands, clues.ruled_out[0, :, reading], strict=True):
            wrong += [ruled_out[TABLES.tiles.index(tile)] >= len(hand) for tile in hand]
    assert np.mean(wrong) < 0.01
    assert (np.mean(looked_greedy) > 0.9) == (bot is greedy)


def test_a_draw_rules_out_what_fitted_for_all_but_the_tile_that_was_drawn():
    clues, first = Clues.at_the_deal(np.array([0]), 2), np.zeros(1, np.int64)
    clues.note_lack(1, first, np.array([0b110]), held=np.array([7]))
    assert clues.ruled_out[0, 1, Reading.NOTHING, :4].tolist() == [0, 7, 7, 0]
    # Only the eighth tile could have been tile 1, so none that is left can be tile 2.
    clues.note_play(1, first, np.array([0b010]), np.array([0b110]), held=np.array([8]))
    assert clues.ruled_out[0, 1, Reading.NOTHING, :4].tolist() == [0, 7, 7, 0]
    clues.note_play(1, first, np.array([0b001]), np.array([0b001]), held=np.array([7]))
    assert clues.ruled_out[0, 1, Reading.NOTHING, :4].tolist() == [0, 6, 6, 0]


def test_weighing_a_thinking_players_moves_brings_the_guesses_nearer_to_the_real_hand():
    rng, right = np.random.default_rng(0), []
    for game in (game for seed in range(25) for game in decisions(Rules(), seed, by_network)):
        view = SeatView.to_act(game)
        other, real = 1 - view.seat, TABLES.mask_of(game.round.hands[1 - view.seat])
        plain = guess_positions(view, rng, size=300, tries=1200, heeds_lead=True)
        weighed = guess_deals(view, history_of(view), rng, 300)
        right.append([np.bitwise_count(at.hands[other] & real).mean() for at in (plain, weighed)])
    gains = np.diff(right)
    assert gains.mean() > 3 * gains.std() / len(gains) ** 0.5


@pytest.mark.parametrize("rules", LEARNED, ids=label)
def test_the_player_network_alone_beats_club(rules):
    rng = np.random.default_rng(0)
    margins = Match(deal(rules, 10_000, rng), networks_for(rules), None, rng).play()
    assert margins.mean() > 4 * standard_error(margins)


@pytest.mark.parametrize("kind", TableKind)
def test_the_critic_foresees_how_whole_playouts_end(kind):
    short, whole = [], []
    for view in (
        SeatView.to_act(game) for seed in range(4) for game in decisions(kind.rules, seed, greedy)
    ):
        history, rng = history_of(view), np.random.default_rng(0)
        guessed, moves = guess_deals(view, history, rng, 300), real_choices(view)[:1]
        for turns, found in ((0, short), (200, whole)):
            effort = Effort(300, 600, turns)
            forecast, _ = look_ahead(view, history, moves, guessed, effort=effort, rng=rng)
            found.append([*forecast.table[:-1].mean(axis=1), forecast.margin.mean()])
        assert not forecast.spread.any()
    for figure in zip(np.transpose(short), np.transpose(whole), strict=True):
        assert np.corrcoef(figure)[0, 1] > 0.9


def test_grandmaster_counts_out_an_open_endgame():
    views = (SeatView.to_act(game) for seed in range(30) for game in decisions(Rules(), seed))
    solved = [(view, exact) for view in views if (exact := solve(view))]
    assert len(solved) > 10
    for view, exact in solved:
        assert exact[choose_move(Level.GRANDMASTER, view, 0)] == max(exact.values())


def test_grandmaster_takes_more_risk_when_it_is_behind_in_the_last_round():
    def spread_of_its_move(view, behind):
        scores = (0, behind) if view.seat == 0 else (behind, 0)
        move = BOTS[Level.GRANDMASTER](replace(view, scores=scores), Random(0))
        history, rng = history_of(view), np.random.default_rng(0)
        guessed, effort = guess_deals(view, history, rng, 300), Effort(300, 600, turns=200)
        return look_ahead(view, history, [move], guessed, effort=effort, rng=rng)[0].margin.std()

    views = [
        SeatView.to_act(game) for seed in range(6) for game in decisions(Rules(round_limit=1), seed)
    ]
    gaps = [spread_of_its_move(view, 20) - spread_of_its_move(view, -20) for view in views]
    assert np.sum(np.greater(gaps, 0)) > 2 * np.sum(np.less(gaps, 0))
