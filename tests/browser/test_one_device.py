"""Passing one device round, in a browser."""

import pytest
from playwright.sync_api import expect

from games.models import Table
from games.rules import Book
from games.selectors.state import TableState
from tests.browser.player import PHONE, box_of, press
from tests.play import on_one_device, play_until

pytestmark = pytest.mark.slow


def test_two_people_play_a_match_through_a_reload_and_a_restart(visit, site):
    player = visit(reduced_motion="reduce", **PHONE)
    page, turns = player.page, 0
    player.press("Enter the names")
    page.get_by_label("Who is playing?").fill("Gran\nTom")
    page.locator("[name=round_limit]:checked").evaluate("length => (length.value = 2)")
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


def test_a_slow_double_tap_on_show_does_not_draw_a_tile(visit, ann):
    table = on_one_device(ann, book=Book.TRADITIONAL)
    table = play_until(table, lambda t: t.game.round.history and TableState.of(t).awaits_a_person)
    page = visit(ann, table, reduced_motion="reduce", **PHONE).page
    page.clock.install(time=0)
    page.clock.pause_at(1)
    # The button is widened so that it is sure to lie where Draw will appear.
    page.locator("#show").evaluate("b => (b.style.cssText = 'position: fixed; inset: 0')")
    page.locator("#show").tap()
    draw = page.get_by_role("button", name="Draw", exact=True)
    page.evaluate("window.sent = 0; addEventListener('submit', () => sent++, true)")
    page.clock.run_for(1000)
    draw.tap()
    assert page.evaluate("sent") == 0
    page.clock.run_for(200)
    draw.tap()
    assert page.evaluate("sent") == 1


def test_a_drawn_tile_is_not_left_in_what_a_screen_reader_was_told(visit, ann):
    player = visit(ann, on_one_device(ann, free_draw=True, draw="until_playable"), **PHONE)
    page = player.page
    player.press("Show my tiles")
    player.click_a_move()
    player.press("Show my tiles")
    page.get_by_role("button", name="Draw", exact=True).press("Enter")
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
