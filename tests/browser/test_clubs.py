"""Club events on phones, online and with tiles, and their score pads and projectors."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from clubs.models import Club, Match
from clubs.services.clubs import create_club
from games.models import Table
from games.policy.timing import EVENT_CONFIRM_LIMIT
from games.rules import Rules
from games.services import TableOptions
from tests.browser.player import DESKTOP, PHONE
from tests.clubs.night import a_match, an_event, paired
from tests.play import fresh, play_out
from tests.server import wait_for

pytestmark = pytest.mark.slow


def add_names(director, names):
    director.page.locator("#adding:not([open]) summary, #names").first.click()
    director.page.locator("#names").fill(names)
    director.press("Check the names")
    director.press("Enter the ticked names")


def type_result(director, first, second, button="Confirm"):
    form = director.page.locator(".result-form").first
    form.locator("[name=first]").fill(str(first))
    form.locator("[name=second]").fill(str(second))
    director.press(button)


def score_round(pad, pips):
    for side, left in enumerate(pips):
        pad.page.locator(f"[name=pips{side}]").fill(str(left))
    pad.press("Score the round")


def test_a_night_with_real_tiles(visit, ann):
    director = visit(ann, "/clubs/", **PHONE)
    director.press("Start a club")
    director.page.get_by_label("Name").fill("Peña Siete")
    director.press("Start the club")
    director.press("New event")
    director.page.get_by_label("Name").fill("Friday night")
    director.page.get_by_label("With real tiles").check()
    director.page.get_by_label("Matches", exact=True).fill("2")
    director.page.get_by_label("Quick").check()
    director.press("Create the event")
    director.page.locator("#names").fill("Who’s in?\nJosé Muñoz\n\n 王芳 \n=1+1\njosé muñoz\nDee")
    director.press("Check the names")
    expect(director.page.locator("#ticks")).to_contain_text("“josé muñoz” is in the list twice")
    director.page.get_by_text("Edit the list").click()
    listed = director.page.get_by_role("textbox")
    listed.fill(listed.input_value().replace("josé", "Ana"))
    director.press("Read it again")
    director.press("Enter the ticked names")
    expect(director.page.locator("#names")).to_have_value("")
    wall = visit(None, director.page.locator("#link").input_value())
    director.press("Pair match 1")
    expect(wall.page.locator(".pairings li")).to_have_count(3)

    pad = visit(None, f"/pad/{Match.objects.first().pad_code}/", **PHONE)
    for _ in range(3):
        pad.page.locator("[data-pips='12']").tap()
        pad.page.locator("[data-pips='11']").tap()
        pad.page.get_by_role("button", name="Went out").last.tap()
        pad.press("Score the round")
    expect(pad.page.locator("tfoot td")).to_have_text(["0", "69"])
    expect(director.page.locator(".result-form [name=second]").first).to_have_value("69")
    director.press("Confirm")
    director.page.get_by_text("Did someone not come?").click()
    director.page.get_by_label("did not come").first.check()
    director.press("Confirm")

    add_names(director, "Late Larry")
    director.press("Correct a result")
    type_result(director, 70, 69, "Correct")
    director.press("Pair match 2")
    type_result(director, 40, 40)
    expect(director.page.get_by_role("alert")).to_contain_text("cannot end level")
    for points in (101, 30, 5):
        type_result(director, points, 0)
    expect(director.page.locator(".winners")).to_be_visible()
    expect(wall.page.locator("header p")).to_have_text("Final standings")
    expect(director.page.locator("#changes")).to_contain_text(re.compile("from 0.69 to 70.69"))
    director.press("Peña Siete")
    expect(director.page.locator("table").first).to_contain_text("Late Larry")


def test_tapped_tiles_add_to_the_box_that_was_touched(visit, ann):
    pad = visit(None, f"/pad/{a_match(ann).pad_code}/", **PHONE)
    first, second = (pad.page.locator(f"[name=pips{side}]") for side in range(2))
    second.tap()
    second.fill("9")
    pad.page.locator("[data-pips='12']").tap()
    assert (first.input_value(), second.input_value()) == ("", "21")
    pad.press("Score the round")
    expect(pad.page.get_by_text("0 for a side that went out")).to_be_visible()
    first.fill("0")
    pad.page.goto(pad.page.url)
    expect(second).to_have_value("21")
    pad.press("Score the round")
    expect(second).to_have_value("")
    pad.press("Edit round 1")
    first.fill("1")
    pad.press("Save")
    expect(pad.page.locator("tfoot td")).to_have_text(["20", "0"])


def test_the_desk_follows_the_pad_while_a_box_has_focus_and_a_draft(visit, ann):
    match = a_match(ann)
    pad = visit(None, f"/pad/{match.pad_code}/", **PHONE)
    director = visit(ann, match.event, **PHONE)
    first, second = (director.page.locator(f".result-form [name={n}]") for n in ("first", "second"))
    first.fill("7")
    for pips, totals in [((0, 23), ("23", "0")), ((46, 0), ("23", "46"))]:
        score_round(pad, pips)
        expect(first).to_have_value(totals[0])
        expect(second).to_have_value(totals[1])
        expect(first).to_be_focused()
    director.press("Confirm")
    expect(director.page.locator(".just-given .side span")).to_have_text(["23", "46"])
    director.press("Take it back")
    expect(second).to_have_value("46")


def test_pasted_names_outlast_a_dropped_network_and_columns_can_be_chosen(visit, ann):
    event = a_match(ann).event
    director = visit(ann, event, **PHONE)
    page, pasted = director.page, "Name\tClub\nFlo\tNorth\nGus\tSouth"
    page.get_by_text("Add a late entry").click()
    page.locator("#names").fill(pasted)
    page.route("**/roster/", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Check the names").click()
    page.wait_for_url("chrome-error://**")
    page.goto(event.get_absolute_url())
    expect(page.locator("#names")).to_have_value(pasted)
    director.press("Check the names")
    page.get_by_label("Club, North").check()
    page.get_by_label("Gus South").uncheck()
    director.press("Enter the ticked names")
    assert event.entries.latest("pk").names == ["Flo North"]


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_pads_word_total_is_on_one_line(visit, ann, device):
    page = visit(None, f"/pad/{a_match(ann).pad_code}/", **device).page
    lines = """cell => {
      const text = new Range();
      text.selectNodeContents(cell);
      return text.getClientRects().length;
    }"""
    assert page.locator("tfoot th").evaluate(lines) == 1


LONG_NAMES = (
    "María de los Ángeles Fernández, Bartholomew Featherstonehaugh, "
    "Christopher Papadopoulos, Guadalupe Villaseñor Echeverría"
)
CUT_WORDS = """() => [...document.querySelectorAll(".pad-sheet bdi, .sides bdi")].flatMap((name) => {
  const frame = name.closest("th, button").getBoundingClientRect();
  return [...name.textContent.matchAll(/\\S+/g)].filter((word) => {
    const text = new Range();
    text.setStart(name.firstChild, word.index);
    text.setEnd(name.firstChild, word.index + word[0].length);
    const [box, ...more] = text.getClientRects();
    return more.length || box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
  }).map(String);
})"""  # noqa: E501


def test_the_pad_fits_four_long_names_on_the_smallest_phone(visit, ann):
    match = paired(an_event(ann, LONG_NAMES, options=TableOptions(Rules(players=4))))
    smallest = PHONE | {"viewport": {"width": 320, "height": 568}}
    pad = visit(None, f"/pad/{match.pad_code}/", **smallest)
    score_round(pad, (0, 20, 21, 22))
    expect(pad.page.locator("tfoot td")).to_have_text(["63", "0", "0", "0"])
    assert pad.page.evaluate(CUT_WORDS) == []
    assert pad.page.locator(".pad-frame").evaluate("one => one.scrollWidth <= one.clientWidth")


def test_a_refusal_names_its_table_and_is_scrolled_to(visit, ann):
    match = paired(an_event(ann, ", ".join(f"Player {n}" for n in range(20))))
    page = visit(ann, match.event, **PHONE).page
    form = page.locator(".result-form").nth(8)
    for name in ("first", "second"):
        form.locator(f"[name={name}]").fill("40")
    form.get_by_role("button", name="Confirm").click()
    expect(form.get_by_role("alert")).to_contain_text("Table 9: A match cannot end level.")
    expect(form.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(form.locator("[name=second]")).to_have_value("40")


def test_a_projector_whose_link_was_replaced_says_so(visit, ann):
    director = visit(ann, an_event(ann, "Ada, Bea"), **PHONE)
    wall = visit(None, director.page.locator("#link").input_value()).page
    expect(wall.get_by_text("Ada")).to_be_visible()
    director.page.get_by_text("Projector and timer").click()
    director.press("Replace the link")
    for _before_and_after_a_reload in range(2):
        expect(wall.get_by_role("heading")).to_have_text("This link has been replaced")
        expect(wall.get_by_text("Ada")).to_have_count(0)
        wall.reload()


def test_a_page_that_lost_its_connection_says_so_and_catches_up(visit, site, ann):
    page = visit(ann, event := an_event(ann, "Ada, Bea"), **PHONE).page
    site.kill()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    paired(event)
    site.start()
    expect(page.get_by_role("heading", name="Match 1 of 2")).to_be_visible()
    expect(page.get_by_text("The connection is lost")).to_be_hidden()


def test_a_night_online(visit, ann, ben, cat, dev):
    create_club(director=ann, name="Sevens", is_open=True)
    director = visit(ann, "/clubs/sevens/events/new/", **PHONE)
    director.page.get_by_label("Name").fill("Sunday night")
    director.page.get_by_label("Matches", exact=True).fill("2")
    director.page.get_by_label("Pair automatically").uncheck()
    director.press("Create the event")
    event = Club.objects.get().events.get()
    players = [visit(player, event, **PHONE) for player in (ben, cat)]
    for player in players:
        player.press("Enter")
    director.press("Pair match 1")
    for player in players:
        expect(player.page.locator(".held").first).to_be_visible()
    expect(director.page.get_by_role("link", name="Watch")).to_be_visible()

    late = visit(dev, event, **PHONE)
    late.press("Enter")
    # Wait first, because closing a page while it is navigating can hang.
    expect(late.page.get_by_role("button", name="Withdraw", exact=True)).to_be_visible()
    late.page.close()
    play_out(fresh(Match.objects.get().table))
    for player in players:
        player.page.reload()
        expect(player.page.get_by_role("link", name="Back to the event")).to_be_visible()
    director.press("Correct a result")
    type_result(director, 1, 2, "Correct")
    director.press("Pair match 2")
    expect(director.page.get_by_text("Waiting for its players")).to_be_visible()

    second = wait_for(Match.objects.exclude(table=None).filter(stage=2).first)
    present = players[second.table.seats.filter(player=cat).exists()]
    expect(present.page).to_have_url(re.compile(r"/t/"))
    expect(present.page.get_by_role("button", name="Give up this match")).to_be_visible()
    long_ago = timezone.now() - EVENT_CONFIRM_LIMIT
    Table.objects.live().update(idle_since=long_ago, due_at=long_ago)
    expect(director.page.get_by_text("No-show: Dev")).to_be_visible()
    expect(director.page.locator(".winners")).to_be_visible()
    present.press("Back to the event")
    expect(present.page.locator(".winners")).to_be_visible()
