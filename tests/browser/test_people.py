import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.play import DAY, choosing, play_until, started

pytestmark = pytest.mark.slow


def test_a_challenge_reaches_any_page_and_a_slow_move_leads_to_the_next_game(visit, ann, ben, cat):
    maker, other = visit(ann, "/players/"), visit(ben, "/rules/", **PHONE)
    maker.page.get_by_role("searchbox").fill("be")
    maker.press("Search")
    maker.press("Challenge Ben")
    maker.page.get_by_label("1 day").check()
    maker.press("Send the challenge")
    expect(other.page).to_have_title(re.compile("Ann has challenged you"))
    other.press("Open")
    other.press("Accept")
    expect(maker.page.locator(".countdown")).to_have_text("24 h")

    first, second = (play_until(started(cat, ann, clock=DAY, seed=1), choosing(cat)) for _ in "ab")
    player = visit(cat, "/")
    expect(player.page).to_have_title(re.compile(r"^\(2\)"))
    player.press("Move")
    expect(player.page).to_have_url(re.compile(first.code))
    player.click_a_move()
    expect(player.page).to_have_url(re.compile(second.code))
    expect(player.page).to_have_title(re.compile(r"^\(1\)"))
