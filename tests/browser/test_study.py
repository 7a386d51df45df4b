"""The study page and the analysis board, as a person drives them."""

import re

import pytest
from playwright.sync_api import expect

from study.past import PastGame
from tests.browser.player import PHONE, box_of, press
from tests.browser.test_screens import IN_VIEW
from tests.play import play_out, reviewed, started
from tests.study.test_typed import HAND

pytestmark = pytest.mark.slow


@pytest.fixture
def finished(ann, ben):
    return play_out(started(ann, ben, round_limit=3, seed=1))


def test_a_game_is_stepped_through_by_buttons_keys_slider_and_graph(visit, finished):
    past = PastGame.of(reviewed(finished))
    page = visit(None, f"/t/{finished.code}/replay/").page
    page.get_by_role("button", name="Next move").click()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"at=2$"))
    page.get_by_role("button", name="Next round").click()
    expect(page.locator("#hands")).to_contain_text("Round 2")
    page.get_by_label("Hands shown").select_option("Ben")
    expect(page.locator("#hands .tiles")).to_have_count(1)
    page.get_by_role("slider").fill(str(past.last))
    expect(page.locator("#summary")).to_contain_text("scored")
    dot = box_of(page.locator("#graph .slip").first)
    page.mouse.click(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    expect(page).to_have_url(re.compile(rf"at={past.mistakes()[0]}&"))


def test_no_key_press_is_dropped_and_the_link_can_be_copied(visit, finished):
    player = visit(
        None, f"/t/{finished.code}/replay/", permissions=["clipboard-read", "clipboard-write"]
    )
    page, held = player.page, []
    page.route("**/replay/?*", lambda route: held.append(route), times=1)  # noqa: PLW0108
    page.get_by_label("Hands shown").select_option("Ben")
    for key in ("Right", "Right"):
        page.get_by_label("Hands shown").press(f"Arrow{key}")
    for key in ("Down", "Down", "Down", "Up", "Right"):
        page.locator("body").evaluate("() => document.activeElement.blur()")
        page.keyboard.press(f"Arrow{key}")
    player.press("Copy link")
    held[0].continue_()
    expect(page.locator("#hands")).to_contain_text("Round 3")
    asked = f"/replay/?at={PastGame.of(finished).starts[2] + 1}&seat=1"
    assert page.evaluate("navigator.clipboard.readText()").endswith(asked)


def test_a_line_takes_a_double_tap_once_and_outlasts_a_cut_network(visit, finished):
    page = visit(None, f"/t/{finished.code}/replay/").page
    page.route("**/replay/?*", lambda route: route.abort(), times=1)
    press(page.locator(".option").first)
    expect(page.locator("#trouble")).to_be_visible()
    page.locator(".option").first.dblclick(delay=150)
    expect(page).to_have_url(re.compile("line="))
    page.reload()
    page.locator("#undo").click()
    expect(page.locator(".line")).to_have_count(0)
    page.go_back()
    expect(page.locator(".line")).to_have_count(1)


@pytest.mark.parametrize("size", [(360, 740), (740, 360), (320, 568)], ids=str)
def test_the_study_page_fits_a_phone_held_either_way(visit, finished, size):
    viewport = {"width": size[0], "height": size[1]}
    page = visit(None, f"/t/{finished.code}/replay/?at=2", **PHONE | {"viewport": viewport}).page
    assert page.evaluate(
        IN_VIEW, "#board use, #hands .tile, #steps button, .options li:first-child .option"
    )
    header = box_of(page.locator(".masthead"))
    assert box_of(page.locator("#hands"))["y"] >= header["y"] + header["height"]
    forward = box_of(page.locator("#forward"))
    page.get_by_role("button", name="Previous round").tap()
    page.get_by_role("button", name="Next round").tap()
    page.get_by_role("button", name="Previous move").tap()
    expect(page.locator("#summary")).to_contain_text("pips")
    assert box_of(page.locator("#forward")) == forward


def test_a_round_is_tapped_into_the_analysis_board(visit):
    player = visit(None, "/analysis/", **PHONE)
    page = player.page
    for tile in HAND.split():
        page.locator(f"[name=tiles][value='{tile}']").tap()
    player.press("Go to the board")
    for move in ("Lead 0-1", "0-6 on"):
        press(page.locator(".option", has_text=move))
    press(page.locator(".pick").last)
    expect(page.locator("#moves")).to_contain_text("What did Player 2 do?")
    expect(page.get_by_role("slider")).to_have_value("3")
    expect(page).to_have_url(re.compile(re.escape("moves=0-1+R6-0+draw%3A5-6")))
    page.get_by_role("button", name="Previous move").tap()
    expect(page.locator("#moves")).to_contain_text("Which tile did you draw?")
    page.get_by_label("The round").tap()
    player.press("Change the hand or the moves")
    expect(page.get_by_label("The moves so far")).to_have_value("0-1 R6-0 draw:5-6")
