"""What a browser loads and runs, once `serve` has joined the files."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from games.rules import Placement, SeatView
from matador_site.server.joining import join_modules, parse_module
from tests.browser.player import PHONE
from tests.play import fresh, play_until, started
from tests.server import wait_for

pytestmark = pytest.mark.slow
# Notes each listener that is added to the window or the document, by its type and its code.
NOTE_LISTENERS = """
window.listeners = [];
for (const target of [window, document]) {
  const add = target.addEventListener.bind(target);
  target.addEventListener = (type, listener, options) => {
    if (new Error().stack.includes("/static/js/")) listeners.push(`${type} ${listener}`);
    add(type, listener, options);
  };
}
"""


def test_a_first_visit_reaches_a_live_table_in_20_requests(visit):
    player, requests = visit(path="/healthz"), []
    player.page.on("request", lambda request: requests.append(request.url))
    player.page.goto("/")
    player.press("Play")
    expect(player.page.locator(".held").first).to_be_visible()
    player.page.wait_for_load_state("networkidle")
    assert len(requests) <= 20, requests


@pytest.mark.parametrize("path", ["table", "/learn/rules/"])
def test_a_module_that_two_of_a_pages_scripts_import_runs_once(visit, ann, ben, path):
    page = visit(ann, "/healthz").page
    page.add_init_script(NOTE_LISTENERS)
    page.goto(started(ann, ben).get_absolute_url() if path == "table" else path)
    listeners = Counter(page.evaluate("listeners"))
    # Both of the page's scripts import trouble.js, which adds this listener.
    assert [n for listener, n in listeners.items() if "htmx:sendError" in listener] == [1]


MODULES = {
    "count.js": """
        ran.push("count");
        let count = 0;
        const name = "import './é.js'; export";
        export function next() { return ++count; }
        export const first = name, /* A comment. */ second = 2;
        export class Tile {}""",
    "slow.js": 'ran.push("slow"); export const late = await new Promise((go) => (window.go = go));',
    "parts/bare.js": 'import { next } from "../count.js"; ran.push(`bare ${next()}`);',
    "one.js": """
        import "./parts/bare.js";
        import { first, next as more, /* A comment. */ second } from "./count.js";
        import { late } from "./slow.js";
        const name = "one";
        ran.push([name, first, second, late, typeof more].join());""",
    "two.js": """
        ran.push(["two", all.next(), all.Tile.name, late].join());
        import * as all from "./count.js";
        import { late } from "./slow.js";""",
}


def test_joined_modules_do_what_the_browser_does_with_their_sources(visit):
    def joined(entry):
        return join_modules(entry, lambda name: parse_module(name, MODULES[name]))

    def run(text_of):
        def serve(route):
            body = text_of(route.request.url.split("/modules/")[1])
            route.fulfill(body=body, content_type="text/javascript; charset=utf-8")

        page = visit(path="/about/").page
        page.route("**/modules/**", serve)
        return page.evaluate(
            """async () => {
              window.ran = [];
              const one = import("/modules/one.js");
              while (!window.go) await new Promise(requestAnimationFrame);
              const two = import("/modules/two.js");
              // The second script asks for slow.js while the first is still waiting in it.
              await fetch("/healthz");
              go("late");
              await Promise.all([one, two]);
              return ran;
            }"""
        )

    ran = run(joined)
    assert ran == run(MODULES.get)
    assert ran[:3] == ["count", "bare 1", "slow"]
    assert len(ran) == 5


def tiles_that_fit(table, player, *, ways):
    """The player's tiles that have just this many legal moves."""
    view = SeatView.of(table.game, table.seat_of(player.pk).number)
    tiles = Counter(move.tile for move in view.legal_moves if isinstance(move, Placement))
    return [tile for tile, count in tiles.items() if count == ways and not view.plays_itself]


@pytest.mark.parametrize("ways", [1, 2])
def test_a_tile_that_is_tapped_before_the_scripts_have_loaded_is_not_lost(visit, ann, ben, ways):
    table = play_until(started(ann, ben), lambda table: tiles_that_fit(table, ann, ways=ways))
    player, held = visit(ann, "/healthz", **PHONE), []
    page = player.page
    page.route(re.compile(r"/js/table\.\w+\.js"), lambda route: held.append(route))  # noqa: PLW0108
    page.goto(table.get_absolute_url(), wait_until="domcontentloaded")
    keys = Counter(page.locator(".choice").evaluate_all("all => all.map(c => c.dataset.tile)"))
    tile = page.locator(f"#tile-{next(key for key in keys if key and keys[key] == ways)}")
    # Someone who sees no answer taps again.
    tile.tap()
    tile.tap()
    assert fresh(table).version == table.version

    wait_for(lambda: held).pop().continue_()
    if ways > 1:
        expect(tile).to_have_attribute("aria-pressed", "true")
        page.locator(".choice.is-offered").first.tap()
    player.wait_past(table.version)
    expect(tile).to_have_count(0)
