import json

import pytest
from playwright.sync_api import expect

from games.models import Table
from games.rules import FalseRecordError, read_record
from games.rules.record_reader import MAX_RECORD_BYTES
from games.selectors.records import exported_record
from study.past import PastGame
from study.presenters.summary import ReviewSummary
from tests.browser.player import play
from tests.games.rules.altered import FALSE_TEXTS, TRUE_TEXTS, stating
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
    expect(page.locator(".result")).to_contain_text("Your accuracy", timeout=90_000)
    mistakes = ReviewSummary(PastGame.of(Table.objects.get()), own_seat=0).costliest
    player.press("Review")

    grade = mistakes[0].grade
    player.press("Retry")
    key = page.locator(f".choice[value='{grade.best}']").get_attribute("data-tile")
    page.locator(f"#tile-{key}").click()
    if page.locator(".choice.is-offered").count():
        page.locator(f".choice[value='{grade.best}']").click()
    expect(page.locator(".coach")).to_contain_text("The best move")
    player.press("To the review")
    player.press("Show")
    expect(page.locator("#moves")).to_contain_text("A mistake:")
    expect(page.locator(".ghost:visible")).to_have_count(1)

    player.press("Result")
    player.press("More")
    player.press("Check the deal")
    assert findings(page) == ["sound", "kept"]
    record = json.loads(page.locator("#record").input_value())
    page.get_by_label("Paste a record").fill(json.dumps(record | {"salt": "00,"}))
    player.press("Check the record")
    assert findings(page) == ["move"]
    expect(page.locator("#server-check")).to_contain_text("Failed")


def test_the_browser_and_the_server_agree_on_every_shared_case(visit):
    page = visit(None, "/check/").page
    script = """async text => {
      const { checkRecord } = await import("/static/js/deal/check.js");
      const { readRecord } = await import("/static/js/deal/read.js");
      try {
        const { finding, game } = await checkRecord(readRecord(text));
        return ["sound", "scripted", "empty"].includes(finding) ? [game.scores, game.winner] : null;
      } catch { return null; }
    }"""
    for kind, texts in [("true", TRUE_TEXTS), ("false", FALSE_TEXTS)]:
        others = {case["name"]: json.dumps(case["record"]) for case in cases(kind)}
        for name, text in (texts | others).items():
            try:
                game = read_record(text.encode()).replay()
                servers = [list(game.scores), game.winner]
            except FalseRecordError:
                servers = None
            assert (servers is not None) == (kind == "true"), name
            assert page.evaluate(script, text) == servers, name


def test_a_download_passes_until_it_is_altered(visit, ann, ben):
    table = play_out(started(ann, ben, target=25))
    player = visit(None, f"/t/{table.code}/deal/")
    page, ticks = player.page, player.page.locator(".is-sound:visible")
    with page.expect_download() as download:
        player.press("Download record")
    assert download.value.suggested_filename == f"matador-{table.code}.json"
    record = json.loads(download.value.path().read_text())
    page.get_by_label("Or upload one").set_input_files(download.value.path())
    player.press("Check the record")
    expect(ticks).to_have_count(3)

    ann_has, ben_has = table.game.scores
    page.get_by_label("Paste a record").fill(json.dumps(stating(record, scores=[ben_has, ann_has])))
    player.press("Check the record")
    expect(ticks).to_have_count(0)
    assert findings(page) == ["result"]
    browsers, servers = page.locator(".worked-out").all_inner_texts()
    winner = ("Ann", "Ben")[table.winner]
    assert browsers == servers == f"Ann: {ann_has} · Ben: {ben_has}\nOn these moves, {winner} won."


def test_a_file_over_the_limit_is_refused_before_it_is_sent(visit):
    player = visit(None, "/check/")
    page, sent = player.page, []
    page.on("request", lambda request: sent.append(request.method))
    file = {"name": "film.mp4", "mimeType": "video/mp4", "buffer": bytes(MAX_RECORD_BYTES + 1)}
    page.get_by_label("Or upload one").set_input_files(file)
    player.press("Check the record")
    expect(page.get_by_role("alert")).to_contain_text("too large")
    assert "POST" not in sent

    page.get_by_label("Paste a record").fill(TRUE_TEXTS["a forfeit won from behind"])
    player.press("Check the record")
    assert findings(page) == ["sound", "unkept"]
    expect(page.locator("[data-part=unfinished]")).to_be_visible()
    expect(page.locator("[data-part=forfeit]")).to_contain_text("says that Ann won")


def test_an_upload_over_plain_http_gets_the_servers_check(visit, site, ann, ben):
    record = json.dumps(exported_record(play_out(started(ann, ben, target=25))))
    player = visit(None, "/check/", url=f"http://lan.test:{site.port}")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": record.encode("utf-16")}
    player.page.get_by_label("Or upload one").set_input_files(file)
    player.press("Check the record")
    assert findings(player.page) == ["unable", "unkept"]
    expect(player.page.locator("#server-check")).to_contain_text("consistent")


def test_a_hint_shows_that_it_is_working_and_stays_until_the_move_is_made(visit, ann):
    player = visit(ann, play_until(started(ann, "casual"), choosing(ann)))
    page, held = player.page, []
    player.take_over_the_clock()
    page.route("**/hint/", lambda route: held.append(route))  # noqa: PLW0108
    player.press("Hint")
    expect(page.locator("#hint")).to_have_text("Thinking…")
    page.wait_for_timeout(100)
    held[0].continue_()
    expect(page.locator(".advice")).to_contain_text("Best move:")
    page.keyboard.press("Escape")
    page.clock.fast_forward(5500)
    expect(page.locator(".advice")).to_be_visible()
    page.locator(".ghost.is-hinted:visible").click()
    expect(page.locator(".advice, .is-hinted")).to_have_count(0)
