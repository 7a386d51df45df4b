"""Takes the README's screenshots, for scripts/screenshot. Its name keeps it out of the suite."""

import pytest

from games.services.players.preferences import set_preferences
from tests.browser.player import PHONE
from tests.games.rules.games import MATADORS
from tests.play import choosing, play_until, started
from tests.server import ROOT


@pytest.mark.parametrize("pace", [100])
def test_take_the_readme_screenshots(visit, ann, ben, cat):
    def has_a_matador_to_place(table):
        round_ = table.game.round
        holds_one = any(tile in MATADORS for tile in round_.hands[0])
        is_well_on = table.game.results and len(round_.train.tiles) > 5 and len(round_.boneyard) > 4
        return is_well_on and holds_one and len(round_.hands[0]) > 2 and choosing(ann)(table)

    for player, face in ((ann, "rose"), (ben, "beard"), (cat, "curls")):
        set_preferences(player=player, face=face)
    table = started(ann, ben, cat, "casual", teams=True, clock=60, seed=2)
    table = play_until(table, has_a_matador_to_place)
    visit(ben, table), visit(cat, table)
    phone = PHONE | {"device_scale_factor": 2}
    for name, device in {
        "table": {"viewport": {"width": 1280, "height": 740}},
        "phone": phone,
    }.items():
        page = visit(ann, table, **device).page
        if name == "phone":
            page.get_by_role("button", name="matador").first.tap()
        page.wait_for_timeout(600)
        assert page.screenshot(path=ROOT / f"docs/{name}.jpg", quality=88)
