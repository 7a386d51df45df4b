"""Layout on small screens, page weight, and accessibility."""

from dataclasses import replace
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from games.models import Rating
from games.presenters.regions import PLAY_REGIONS, frame, render_regions
from games.presenters.table.scene import Scene
from games.rules import ALL_TILES, End, Placement, SeatView, Train
from games.selectors.state import TableState
from tests.browser.pages import every_page
from tests.browser.player import PHONE, box_of
from tests.factories import UserFactory
from tests.play import started

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Preloading copies style sheets inline, which the content security policy rightly blocks.
AXE_OPTIONS = {"runOnly": WCAG, "resultTypes": ["violations"], "preload": False}
# Playwright is slow to carry large objects, so the page sends back only the violations.
RUN_AXE = "async options => ({violations: (await axe.run(options)).violations})"
IN_VIEW = """selector => [...document.querySelectorAll(selector)].every(element => {
  const box = element.getBoundingClientRect();
  return box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
})"""
LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()
DANGLING = """() => [["form", ""], ["popovertarget", ""], ["href", "use"]].flatMap(([name, tag]) =>
  [...document.querySelectorAll(`${tag}[${name}]`)].map((one) => one.getAttribute(name))
).filter((id) => !document.getElementById(id.replace("#", "")))"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


@pytest.fixture
def pace():
    return 100


def show(page, table, **changes):
    """Put a position on the page that real play reaches too rarely to wait for."""
    view = replace(SeatView.of(table.game, 0), turn=0, **changes)
    view = replace(view, legal_moves=view.train.placements(view.hand[0]))
    regions = render_regions(
        PLAY_REGIONS[1:], {"scene": Scene(view, TableState.of(table).facts.seats)}
    )
    page.wait_for_timeout(300)
    page.evaluate(
        "html => htmx.swap(document.body, html, {swapStyle: 'none'})", str(frame(regions))
    )


@pytest.mark.parametrize("crosswise", [False, True])
def test_the_longest_train_fits_a_phone_with_halves_of_22_px(visit, ann, crosswise):
    table = started(ann, "casual", "casual", "casual")
    page = visit(ann, table, **PHONE).page
    for share in (0, 13, 27):
        moves = [
            Placement(End.LEFT if n < share else End.RIGHT, *t) for n, t in enumerate(ALL_TILES[1:])
        ]
        train = Train(ALL_TILES[0], tuple(moves[:share]), tuple(moves[share:]), crosswise)
        show(page, table, train=train, hand=ALL_TILES[:1])
        tiles = page.locator("#board svg:visible > use")
        expect(tiles).to_have_count(28)
        box = box_of(tiles.first)
        assert (half := min(box["width"], box["height"])) >= 22
        figure = page.evaluate("getComputedStyle(board.querySelector('svg')).fontSize")
        assert float(figure.removesuffix("px")) * half / 100 >= 14
        assert page.evaluate(IN_VIEW, "#board use, .need, .held, .prompt, .seat")


def test_on_the_smallest_phone_a_big_hand_does_not_shrink_the_train(visit, ann):
    table = started(ann, "casual")
    page = visit(ann, table, **PHONE | {"viewport": {"width": 320, "height": 568}}).page
    boards = []
    for tiles, width in ((1, 44), (7, 44), (14, 44), (21, 28)):
        show(page, table, train=Train(ALL_TILES[-1]), hand=ALL_TILES[:tiles])
        boards.append(box_of(page.locator("#board")))
        box = box_of(page.locator(".held").last)
        assert (box["width"] >= width, box["height"] >= 44) == (True, True)
        assert page.evaluate(IN_VIEW, "#board use, .need, .held, .prompt, .seat")
    assert boards == [boards[0]] * 4


@pytest.mark.parametrize("size", [(360, 740), (740, 360)], ids=str)
def test_the_largest_hand_wraps_with_targets_of_44_px(visit, ann, size):
    table = started(ann, "casual")
    viewport = {"width": size[0], "height": size[1]}
    page = visit(ann, table, **PHONE | {"viewport": viewport}).page
    show(page, table, train=Train(ALL_TILES[-1]), hand=ALL_TILES[:21])
    boxes = [box_of(tile) for tile in page.locator(".held").all()]
    assert len(boxes) == 21
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert page.evaluate(IN_VIEW, "#board use, .need, .held, .prompt, .seat")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize("width", [320, 360])
def test_a_leaderboard_of_long_names_and_large_numbers_fits_a_phone(visit, width):
    for name, games in [("W" * 20, 12_345), ("M" * 20, 1)]:
        numbers = {"shown": 2222, "games": games, "wins": games, "week_change": 222}
        Rating.objects.create(player=UserFactory(username=name), pool="duel", **numbers)
    viewport = {"width": width, "height": 740}
    page = visit(path="/leaderboard/", **PHONE | {"viewport": viewport}).page
    expect(page.locator(".ranks tbody tr")).to_have_count(2)
    assert not page.evaluate(SCROLLS_SIDEWAYS)


def test_a_first_visit_to_a_table_transfers_under_150_kb(visit, ann, ben):
    page = visit(ann, started(ann, ben)).page
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 150_000


def illegible(page):
    """List the legibility faults of a page and its pop-ups, at 100% and 200% text size."""
    faults = []
    for size in ("100%", "200%"):
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        faults += [f"at {size}, {fault}" for fault in page.evaluate(LEGIBILITY)]
        has_panel = page.locator("#panel-opener").is_visible()
        for box in page.locator(".pop-up, #panel" if has_panel else ".pop-up").all():
            name = box.evaluate("box => (box.showPopover(), box.id)")
            faults += [f"at {size} in #{name}, {fault}" for fault in page.evaluate(LEGIBILITY)]
            box.evaluate("box => box.hidePopover()")
    return faults


def test_the_check_of_legibility_finds_each_kind_of_fault(visit):
    page = visit(path="/accounts/login/", **PHONE).page
    assert illegible(page) == []
    page.evaluate("""() => {
      Object.assign(document.querySelector("h1").style, {fontSize: "13px", margin: "0 0 -35px"});
      Object.assign(document.querySelector("main a").style, {position: "absolute", left: "350px"});
    }""")
    found = " ".join(illegible(page))
    assert all(kind in found for kind in ("13.0 px", "lies over", "off the screen"))


@pytest.mark.parametrize(
    ("theme", "device"), [("light", {}), ("dark", PHONE | {"locale": "es"})], ids=["light", "dark"]
)
@pytest.mark.slow
def test_every_page_passes_axe_and_can_be_read_with_the_widest_names(visit, theme, device):
    ann, ben, cat = (UserFactory(username="W" * 29 + letter) for letter in "WMQ")
    problems, browsers = [], {}
    for user, path in every_page(ann, ben, cat):
        if user not in browsers:
            browsers[user] = visit(user, color_scheme=theme, **device).page
            browsers[user].add_init_script(AXE_SCRIPT)
        page = browsers[user]
        response = page.goto(path)
        assert response.status == (404 if path == "/nothing/" else 200), path
        assert response.headers["content-security-policy"].startswith("default-src 'self';")
        page.evaluate("document.querySelectorAll('details').forEach(box => box.open = true)")
        results = AxeResults(page.evaluate(RUN_AXE, AXE_OPTIONS))
        if results.violations_count:
            problems.append(f"{path}\n{results.generate_report()}")
        problems += [f"{path}: {fault}" for fault in illegible(page)]
        problems += [f"{path}: {name} leads nowhere" for name in page.evaluate(DANGLING)]
    assert not problems, "\n".join(problems)
