import json
import re

import pytest
from playwright.sync_api import expect

from games.models import Table
from games.presenters.study.review import ReviewSummary
from games.selectors.past import PastGame
from games.selectors.records import exported_record
from tests.browser.player import play
from tests.games.rules.games import cases
from tests.play import choosing, play_out, play_until, started

pytestmark = pytest.mark.slow


def findings(page):
    shown = page.locator("#browser-check [data-finding]:visible")
    shown.first.wait_for()
    return shown.evaluate_all("lines => lines.map(line => line.dataset.finding)")


def test_a_game_is_finished_reviewed_retried_and_its_deal_checked(visit, ann):
    player = visit(ann, reduced_motion="reduce")
    page = player.page
    player.press("Play")
    play([player], until=lambda: "/t/" in page.url and player.state("status") == "finished")
    player.press("Review")
    expect(page.get_by_role("heading", name="The costliest moves")).to_be_visible(timeout=90_000)

    grade = ReviewSummary(PastGame.of(Table.objects.get()), own_seat=0).costliest[0].grade
    player.press("Retry")
    key = page.locator(f".choice[value='{grade.best}']").get_attribute("data-tile")
    page.locator(f"#tile-{key}").click()
    if page.locator(".choice.is-offered").count():
        page.locator(f".choice[value='{grade.best}']").click()
    expect(page.locator(".coach")).to_contain_text("The best move")
    player.press("Back to the review")
    player.press("Show")
    expect(page.locator("#position")).to_contain_text("A mistake.")
    expect(page.locator(".ghost:visible")).to_have_count(1)

    player.press("Check the deal")
    assert findings(page) == ["sound", "kept"]
    record = json.loads(page.locator("#record").input_value())
    page.get_by_label("Paste a record").fill(json.dumps(record | {"salt": "00,"}))
    player.press("Check the record")
    assert findings(page) == ["move"]
    expect(page.locator("#server-check")).to_contain_text("Failed")


def test_a_replay_steps_by_buttons_keys_and_slider(visit, ann, ben):
    table = play_out(started(ann, ben, seed=1))
    page = visit(None, f"/t/{table.code}/replay/").page
    page.get_by_role("link", name="Next move").click()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"at=2&"))
    page.get_by_role("link", name="Next round").click()
    expect(page.locator("#strip")).to_contain_text("Round 2")
    page.get_by_label("Hands shown").select_option("Ben")
    expect(page.locator("#position li")).to_have_count(1)
    slider = page.get_by_role("slider")
    slider.fill(slider.get_attribute("max"))
    expect(page.locator("#summary")).to_contain_text("scored")


def test_the_browser_agrees_with_every_shared_case(visit):
    page = visit(None, "/check/").page
    script = """async text => {
      const { checkRecord, readRecord } = await import("/static/js/deal/check.js");
      try { return (await checkRecord(readRecord(text))).finding; } catch { return "unreadable"; }
    }"""
    for kind, is_true in [("true", True), ("false", False)]:
        for case in cases(kind):
            finding = page.evaluate(script, json.dumps(case["record"]))
            assert (finding in {"sound", "scripted"}) == is_true, case["name"]


def test_an_upload_over_plain_http_gets_the_servers_check(visit, site, ann, ben):
    record = json.dumps(exported_record(play_out(started(ann, ben, target=25))))
    player = visit(None, "/check/", url=f"http://lan.test:{site.port}")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": record.encode("utf-16")}
    player.page.get_by_label("Or upload one").set_input_files(file)
    player.press("Check the record")
    assert findings(player.page) == ["unable", "unkept"]
    expect(player.page.locator("#server-check")).to_contain_text("consistent")


def test_a_hint_points_out_a_move(visit, ann):
    player = visit(ann, play_until(started(ann, "casual"), choosing(ann)))
    player.press("Hint")
    expect(player.page.locator(".toast")).to_contain_text("Master would choose")
    expect(player.page.locator(".ghost.is-aimed:visible")).to_have_count(1)
