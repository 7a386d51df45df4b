"""The ways to make a move, and what an update must leave alone."""

import json
import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.browser.player import PHONE, box_of, play
from tests.games.rules.games import MATADORS
from tests.play import choosing, fresh, play_until, started, to_act


def by_touch(player):
    version = player.state("version")
    player.fitting_tile.tap()
    if player.page.locator(".ghost.is-offered").count():
        player.page.locator(".ghost:visible").last.tap()
    player.wait_past(version)


def by_dragging(player):
    page, version = player.page, player.state("version")
    player.fitting_tile.hover()
    page.mouse.down()
    page.mouse.move(600, 400, steps=3)
    page.locator(".ghost:visible").last.hover()
    page.mouse.up()
    player.wait_past(version)


def by_keyboard(player):
    page, version = player.page, player.state("version")
    for _ in range(40):
        if page.locator(".held.fits:focus").count():
            break
        page.keyboard.press("ArrowRight" if page.locator(".held:focus").count() else "Tab")
    page.keyboard.press("Enter")
    if page.locator(".choice:focus").count():
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    player.wait_past(version)


@pytest.mark.parametrize(
    ("move", "device"),
    [(by_touch, PHONE), (by_dragging, {}), (by_keyboard, {})],
    ids=["touch", "drag", "keys"],
)
@pytest.mark.slow
def test_a_round_is_played(visit, ann, move, device):
    player = visit(ann, started(ann, "casual"), **device)
    assert play([player], until=lambda: player.round_has_ended, move=move) > 2
    expect(player.page.get_by_role("log")).to_contain_text(re.compile("played|drew|passed|dealt"))


def holding_a_matador(ann, ben):
    def condition(table):
        round_ = table.game.round
        has_one = any(tile in MATADORS and not tile.is_double for tile in round_.hands[0])
        return has_one and round_.history and choosing(ben)(table)

    table = play_until(started(ann, ben, free_draw=True), condition)
    tile = next(t for t in table.game.round.hands[0] if t in MATADORS and not t.is_double)
    return table, f"#tile-{tile.low}{tile.high}"


def test_an_update_keeps_the_picked_tile_the_focus_and_typed_text(visit, ann, ben):
    table, matador = holding_a_matador(ann, ben)
    waiting, moving = visit(ann, table), visit(ben, table)
    page = waiting.page
    order = page.locator(".held").evaluate_all("tiles => tiles.map(tile => tile.id)")
    page.click(matador)
    page.get_by_label("Your message").fill("half a thou")

    moving.page.locator(".choice[value=draw]").click()

    expect(page).to_have_title(re.compile("^Your turn"))
    expect(page.locator(matador)).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".ghost:visible")).to_have_count(4)
    expect(page.get_by_label("Your message")).to_be_focused()
    expect(page.get_by_label("Your message")).to_have_value("half a thou")
    assert page.locator(".held").evaluate_all("tiles => tiles.map(tile => tile.id)") == order
    page.keyboard.press("Enter")
    expect(moving.page.locator("#chat")).to_contain_text("half a thou")
    expect(page.get_by_label("Your message")).to_have_value("")


def test_why_a_tile_does_not_fit_is_said_only_until_the_opponent_moves(visit, ann, ben):
    def has_a_misfit(table):
        round_ = table.game.round
        return choosing(ben)(table) and not round_.train.fitting.issuperset(round_.hands[0])

    table = play_until(started(ann, ben), has_a_misfit)
    waiting, moving = visit(ann, table, **PHONE), visit(ben, table, **PHONE)
    version = waiting.state("version")
    waiting.page.locator(".held:not(.fits)").first.tap()
    expect(waiting.page.locator(".toast")).to_contain_text("seven")

    by_touch(moving)

    waiting.wait_past(version)
    assert waiting.page.locator(".toast").count() == 0


def test_a_tile_answers_before_the_server_and_returns_if_refused(visit, ann, ben):
    table = play_until(started(ann, ben), choosing(ann))
    player, held_back = visit(ann), []

    def intercept(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda text: held_back.append(server) if "move" in text else server.send(text)
        )

    player.page.route_web_socket(re.compile("/ws/t/"), intercept)
    player.page.goto(table.get_absolute_url())
    player.page.wait_for_function("() => document.querySelector('#notice') && window.htmx")
    player.page.wait_for_timeout(500)
    player.fitting_tile.click()
    if player.page.locator(".choice.is-offered").count():
        player.page.locator(".choice.is-offered").first.click()
    expect(player.page.locator(".ghost.is-sent:visible")).to_have_count(1)

    held_back[0].send(json.dumps({"move": "pass", "version": 0}))

    expect(player.page.locator(".toast")).to_contain_text("already moved on")
    assert player.page.locator(".is-sent").count() == 0
    assert fresh(table).version == table.version


def test_mute_is_remembered(visit):
    page = visit(path="/learn/rules/").page
    page.get_by_role("button", name="Mute sounds").click()
    page.reload()
    expect(page.get_by_role("button", name="Mute sounds")).to_have_attribute("aria-pressed", "true")


def test_by_preference_a_move_takes_a_second_tap_and_pips_have_colours(visit, ann, ben):
    User.objects.update(confirms_moves=True, coloured_pips=True, large_tiles=True)
    table = started(ann, ben)
    player = visit(to_act(table).player, table, **PHONE)
    version, tile = player.state("version"), player.fitting_tile
    assert box_of(tile)["width"] > 52
    expect(tile.locator("svg")).to_have_css("--pip-5", re.compile(".+"))
    tile.tap()
    expect(player.page.locator(".ghost.is-offered:visible")).to_have_count(1)
    assert fresh(table).version == table.version
    tile.tap()
    player.wait_past(version)
