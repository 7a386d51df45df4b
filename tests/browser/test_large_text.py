"""A small phone, with its text at 200%."""

import pytest
from playwright.sync_api import expect

from games.rules import Book
from games.services.seating.quick_pair import start_seeking
from tests.browser.player import PHONE, box_of
from tests.browser.test_screens import IN_VIEW
from tests.play import DAY, choosing, play_out, play_until, reviewed, started

pytestmark = pytest.mark.slow

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


@pytest.fixture
def pace():
    return 100


def enlarged(visit, user, path, size="200%", **options):
    page = visit(user, path, **SMALL_PHONE, **options).page
    page.evaluate("size => document.documentElement.style.fontSize = size", size)
    return page


def well_on(ann):
    return lambda table: len(table.game.round.train.tiles) > 5 and choosing(ann)(table)


@pytest.mark.parametrize(
    ("bots", "options"), [(0, {}), (2, {"teams": True}), (6, {"book": Book.DOUBLE_NINE})], ids=str
)
def test_the_hand_and_the_clock_are_on_the_screen_on_your_turn(visit, ann, ben, bots, options):
    table = play_until(started(ann, ben, *["casual"] * bots, clock=60, **options), well_on(ann))
    page = enlarged(visit, ann, table, locale="es")
    expect(page.locator(".is-yours .countdown")).to_be_in_viewport(ratio=1)
    for tile in page.locator(".held").all():
        expect(tile).to_be_in_viewport(ratio=1)
    assert page.evaluate(IN_VIEW, "#board use, .seat")


def test_a_summary_has_its_tiles_side_by_side_and_continue_in_view(visit, ann):
    def ends_with_four_tiles(table):
        return table.game.round.ended and max(map(len, table.game.round.hands)) > 3

    page = enlarged(
        visit, ann, play_until(started(ann, "casual", target=250), ends_with_four_tiles)
    )
    tiles = page.locator(".summary .tiles:has(> :nth-child(4))").first.locator(".tile").all()
    assert len({box_of(tile)["y"] for tile in tiles[:4]}) == 1
    expect(page.locator("#continue")).to_be_in_viewport(ratio=1)


def test_a_chat_message_does_not_cover_the_train(visit, ann, ben):
    table = play_until(started(ann, ben, clock=0), well_on(ann))
    page, other = enlarged(visit, ann, table), visit(ben, table)
    other.page.get_by_label("Your message").fill("A message that goes on and on. " * 4)
    other.press("Send")
    toast, board = box_of(page.locator(".toast")), box_of(page.locator("#board"))
    assert toast["y"] + toast["height"] <= board["y"]
    assert box_of(page.locator(".toast span"))["width"] > 0.8 * toast["width"]


def test_a_failed_request_does_not_cover_the_hand_or_the_clock(visit, ann, ben):
    page = enlarged(visit, ann, play_until(started(ann, ben, clock=60), well_on(ann)), locale="es")
    page.evaluate("document.dispatchEvent(new Event('htmx:sendError'))")
    trouble = box_of(page.locator("#trouble"))
    assert trouble["y"] + trouble["height"] <= box_of(page.locator(".dock"))["y"]


def test_a_results_buttons_are_in_view(visit, ann, ben):
    table = reviewed(play_out(started(ann, ben, pool="duel", target=25)))
    page = enlarged(visit, ann, table, locale="es")
    for button in ("#rematch", "#review", "#more"):
        expect(page.locator(button)).to_be_in_viewport(ratio=1)


def test_stop_is_in_view_at_a_table_while_an_opponent_is_sought(visit, ann):
    start_seeking(player=ann)
    page = enlarged(visit, ann, started(ann, "casual", clock=0), locale="es")
    expect(page.locator("#stop-seeking")).to_be_in_viewport(ratio=1)


def test_each_figure_of_a_folded_table_is_beside_its_own_heading(visit, ann, ben):
    table = reviewed(play_out(started(ann, ben, target=25)))
    page = enlarged(visit, ann, f"{table.get_absolute_url()}review/")
    expect(page.locator(".list thead")).to_be_hidden()
    labels = page.locator(".list tbody tr:first-child td:not(.wide)").evaluate_all(
        "cells => cells.map((cell) => getComputedStyle(cell, '::before').content)"
    )
    assert labels == ['"Accuracy"', '"Mistakes"', '"Points lost"']


@pytest.mark.parametrize(("size", "least"), [("100%", 250), ("200%", 200)])
def test_a_slow_games_recap_leaves_the_train_its_room(visit, ann, ben, cat, size, least):
    table = started(ann, ben, cat, clock=DAY, target=250)
    table = play_until(table, lambda table: table.game.rounds[1:] and choosing(ann)(table))
    page = enlarged(visit, ann, table, size)
    expect(page.locator(".recap")).to_contain_text("has ended")
    assert box_of(page.locator("#board"))["height"] >= least
    assert page.evaluate(IN_VIEW, ".held")


def test_the_link_in_a_sanctions_banner_stays_one_word(visit, ann, ben):
    ann.sanctions.create(measure="warning", reason="Please be kind in the chat", issued_by=ben)
    link = enlarged(visit, ann, "/rules/").get_by_role("link", name="Details")
    assert box_of(link)["width"] > 2 * box_of(link)["height"]
