"""Paging, searching and filtering, which leave the rest of the page where it is."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Rating
from tests.browser.player import PHONE
from tests.factories import UserFactory
from tests.play import beat

pytestmark = pytest.mark.slow


def test_the_leaderboard_is_paged_and_searched_in_place(visit):
    for number in range(120):
        player = UserFactory(username=f"p{number}")
        Rating.objects.create(player=player, pool="duel", shown=2000 - number, games=9)
    page = visit(path="/leaderboard/", **PHONE).page
    page.evaluate("window.isSamePage = true")
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".ranks tbody tr").first).to_contain_text("p50")
    expect(page.locator(".ranks tbody tr").first).to_be_in_viewport()
    expect(page.locator("#ranking")).to_be_focused()
    page.get_by_label("Find a player").fill("p117")
    page.keyboard.press("Enter")
    expect(page.locator(".ranks tbody tr")).to_have_count(1)
    expect(page.get_by_label("Find a player")).to_be_focused()
    assert page.evaluate("window.isSamePage")
    page.go_back()
    expect(page).to_have_url(re.compile("page=2"))
    expect(page.locator(".ranks tbody tr").first).to_contain_text("p50")
    expect(page.get_by_role("heading", name="Leaderboard")).to_be_attached()


def test_a_history_is_filtered_in_place_and_keeps_its_filter_when_paged(visit, ann, ben):
    for _ in range(22):
        beat(ann, ben, pool="")
    beat(ben, ann)
    player = visit(path="/players/Ann/", **PHONE)
    player.page.evaluate("window.isSamePage = true")
    player.page.get_by_label("Result").select_option("Won")
    player.press("Filter")
    expect(player.page).to_have_url(re.compile("won=yes"))
    player.press("Next")
    expect(player.page.locator(".history > li")).to_have_count(2)
    assert player.page.evaluate("window.isSamePage")
