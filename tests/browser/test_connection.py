"""Games recover from bad networks without the page being reloaded."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import play
from tests.play import choosing, started

pytestmark = pytest.mark.slow


def opening(visit, ann, ben, intercept, **options):
    """Open a new game in two browsers. The waiting player's socket passes through `intercept`."""
    table = started(ann, ben, free_draw=True, **options)
    first, second = (ann, ben) if choosing(ann)(table) else (ben, ann)
    moving, waiting = visit(first, table), visit(second, "/rules/")
    waiting.page.route_web_socket(re.compile("/ws/t/"), intercept)
    waiting.page.goto(table.get_absolute_url())
    expect(moving.page.locator("#seats")).not_to_contain_text("Offline")
    waiting.page.evaluate("window.isSamePage = true")
    return moving, waiting


def test_a_dropped_your_turn_update_is_repaired(visit, ann, ben):
    dropped = []

    def drop_once(socket):
        def relay(frame):
            if "is-yours" in frame and not dropped:
                dropped.append(frame)
            else:
                socket.send(frame)

        socket.connect_to_server().on_message(relay)

    moving, waiting = opening(visit, ann, ben, drop_once)
    moving.click_a_move()
    expect(waiting.page.locator(".is-yours")).to_be_visible()
    expect(waiting.page.locator("#board .last:visible")).to_have_count(1)
    assert dropped
    assert waiting.page.evaluate("window.isSamePage")


def test_a_quiet_page_sends_nothing_and_keeps_its_socket(visit, ann, ben):
    sockets, sent, heard = [], [], []

    def watch(socket):
        server = socket.connect_to_server()
        sockets.append(socket)
        socket.on_message(lambda message: (sent.append(message), server.send(message)))
        server.on_message(lambda frame: (heard.append(frame), socket.send(frame)))

    _, waiting = opening(visit, ann, ben, watch)
    for _ in range(600):
        if sum(frame.isdigit() for frame in heard) >= 3:
            break
        waiting.page.wait_for_timeout(100)
    assert (len(sockets), sent, sum(frame.isdigit() for frame in heard)) == (1, [], 3)


def test_a_line_that_dies_while_the_page_waits_is_noticed(visit, ann, ben):
    dead = []

    def relay(socket):
        is_first = not dead
        socket.connect_to_server().on_message(
            lambda frame: None if dead and is_first else socket.send(frame)
        )

    moving, waiting = opening(visit, ann, ben, relay)
    waiting.page.wait_for_timeout(500)
    dead.append(True)
    moving.click_a_move()
    expect(waiting.page.locator(".is-yours")).to_be_visible(timeout=20_000)


def test_a_page_says_that_its_line_is_down_before_its_requests_have_failed(visit, ann, ben):
    _, waiting = opening(
        visit, ann, ben, lambda socket: socket.connect_to_server().on_message(lambda frame: None)
    )
    # No request is answered, and none times out.
    waiting.page.add_init_script("window.fetch = () => new Promise(() => {})")
    waiting.page.reload()
    expect(waiting.page.get_by_text("Reconnecting…")).to_be_visible()


def test_a_page_stops_its_countdown_while_the_server_says_that_it_has_stalled(visit, ann, ben):
    sockets, frames = [], []

    def relay(socket):
        def pass_on(frame):
            if not frame[0].isdigit():
                frames.append(frame)
                socket.send(frame)

        sockets.append(socket)
        socket.connect_to_server().on_message(pass_on)

    _, waiting = opening(visit, ann, ben, relay, clock=60)
    banner, countdown = (
        waiting.page.get_by_text("Reconnecting…"),
        waiting.page.locator(".countdown"),
    )
    expect(waiting.page.locator("#seats")).not_to_contain_text("Offline")
    waiting.page.wait_for_timeout(500)
    sockets[-1].send(f"{len(frames)} stalled")
    expect(banner).to_be_visible()
    expect(countdown).to_contain_text("\N{EN DASH}")
    sockets[-1].send(str(len(frames)))
    expect(banner).to_be_hidden()
    expect(countdown).not_to_contain_text("\N{EN DASH}")


def test_a_socket_that_died_silently_does_not_stop_the_game(visit, ann, ben):
    moving, waiting = opening(
        visit, ann, ben, lambda socket: socket.connect_to_server().on_message(lambda frame: None)
    )
    moving.click_a_move()
    expect(waiting.page.locator(".is-yours")).to_be_visible()
    waiting.page.locator(".choice[value=draw]").click()
    expect(moving.page.locator(".is-yours")).to_be_visible()


@pytest.mark.parametrize("outage", ["network", "server"])
def test_a_browser_goes_offline_mid_round_returns_and_finishes_the_game(visit, site, ann, outage):
    player = visit(ann, started(ann, "casual", target=25), reduced_motion="reduce")
    page = player.page
    page.evaluate("window.isSamePage = true")
    play([player], until=lambda: int(player.state("version")) > 6)

    player.context.set_offline(True) if outage == "network" else site.stop()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    player.context.set_offline(False) if outage == "network" else site.start()

    expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    play([player], until=lambda: player.state("status") == "finished")
    assert page.evaluate("window.isSamePage")
