"""Passing one device round, in a browser."""

import pytest
from playwright.sync_api import expect

from games.models import Table
from tests.browser.player import PHONE, box_of, press
from tests.play import on_one_device

pytestmark = pytest.mark.slow


def test_two_people_play_a_match_through_a_reload_and_a_restart(visit, site):
    player = visit(reduced_motion="reduce", **PHONE)
    page, turns = player.page, 0
    player.press("Enter the names")
    page.get_by_label("Who is playing?").fill("Gran\nTom")
    player.press("Start the game")
    while page.locator("#show, .result").first.wait_for() or player.state("status") == "playing":
        expect(page.locator(".held, [name=move], .ghost")).to_have_count(0)
        if (turns := turns + 1) == 3:
            site.stop()
            site.start()
            page.reload()
        while not page.locator(".held").count():
            press(page.locator("#show"))
        if turns == 2:
            page.reload()
        player.click_a_move()
    winner = Table.objects.get().seats.get(won=True)
    expect(page.locator(".result h2")).to_have_text(f"{winner.name} won")


def test_a_double_tap_on_a_tile_does_not_show_the_next_hand(visit, ann):
    table = on_one_device(ann)
    player = visit(ann, table, **PHONE)
    player.press("Show my tiles")
    page = player.page
    page.clock.install(time=0)
    page.clock.pause_at(1)
    player.click_a_move()
    page.clock.run_for(1000)
    expect(page.locator("#show")).to_be_disabled()
    button = box_of(page.locator("#show"))
    page.clock.run_for(200)
    page.locator("#show").tap()
    assert button["y"] + button["height"] < box_of(page.locator(".held").first)["y"]


def test_a_drawn_tile_is_not_left_in_what_a_screen_reader_was_told(visit, ann):
    player = visit(ann, on_one_device(ann, free_draw=True, draw="until_playable"), **PHONE)
    page = player.page
    player.press("Show my tiles")
    player.click_a_move()
    player.press("Show my tiles")
    player.press("Draw")
    expect(page.locator("#announcer")).to_contain_text("You drew")
    page.locator(".is-yours").wait_for()
    player.click_a_move()
    expect(page.locator("#announcer")).not_to_contain_text("You drew")


def test_it_can_be_played_without_javascript(visit, ann):
    table = on_one_device(ann)
    page = visit(ann, table, java_script_enabled=False).page
    page.locator("#show").click()
    page.locator(".choice").first.click()
    expect(page.locator("#board .last").first).to_be_attached()
    expect(page.locator(".held")).to_have_count(0)
