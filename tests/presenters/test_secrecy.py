"""What a viewer is sent must not depend on tiles that they cannot see."""

from random import Random

import pytest

from games.presenters.regions import PLAY_REGIONS, render_regions
from games.presenters.scene import Scene
from games.rules import Rules, SeatView
from games.selectors.state import SeatFacts
from tests.rules.games import RULE_SETS, label, positions, reshuffled


def html(game, seat):
    seats = tuple(SeatFacts(number, f"Seat{number}") for number in range(game.rules.players))
    context = {"scene": Scene(SeatView.of(game, seat), seats)}
    return render_regions((*PLAY_REGIONS, "sheet", "log", "tracker"), context)


@pytest.mark.parametrize("rules", RULE_SETS[::5], ids=label)
def test_reshuffling_unseen_tiles_changes_no_html(rules):
    rng = Random(0)
    for game in positions(rules, 5):
        for seat in (None, 0):
            other = reshuffled(game, seat, rng)
            if not (game.round.ended or other.round.ended):
                assert html(other, seat) == html(game, seat)


def test_a_seats_own_tiles_do_change_its_html():
    game = next(positions(RULE_SETS[0], 5))
    assert html(reshuffled(game, 1, Random(0)), 0) != html(game, 0)


def test_a_name_is_text_in_every_region():
    seats = (SeatFacts(0, "<script>"), SeatFacts(1, '"><script>'))
    for game in positions(Rules(), 0):
        scene = Scene(SeatView.of(game, 0), seats)
        page = "".join(render_regions((*PLAY_REGIONS, "sheet", "log"), {"scene": scene}).values())
        assert "&lt;script&gt;" in page
        assert "<script>" not in page
