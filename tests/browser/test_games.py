"""Users' journeys from start to end, such as signing up and playing a game, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Table
from tests.browser.player import PHONE, SECOND_TAP_SECONDS, play
from tests.play import fresh, play_out, seated, started

pytestmark = pytest.mark.slow


def test_two_people_sign_up_play_a_rated_game_to_100_and_find_their_ratings(visit):
    ann = visit(path="/accounts/signup/", reduced_motion="reduce")
    ann.sign_up("Ann")
    ann.press("Create a table")
    ann.press("Create the table")
    ben = visit(path=ann.page.locator("#link").input_value(), reduced_motion="reduce")
    ben.press("Sign up to join")
    ben.sign_up("Ben")
    expect(ann.page).to_have_title(re.compile("Ready to start"))
    expect(ben.page.locator("[data-unconfirmed]")).to_have_count(0)
    ann.press("Start the game")

    play([ann, ben], until=lambda: ann.state("status") == "finished")

    table = Table.objects.get()
    assert max(table.game.scores) >= 100
    assert re.fullmatch("[0-9a-f]{32},[0-9a-f]{32}", table.salt)
    winner, loser = (ann, ben) if table.winner == 0 else (ben, ann)
    expect(winner.page.locator(".result")).to_contain_text(re.compile(r"You won!.*1520 \+20", re.S))
    loser.page.get_by_role("link", name="Leaderboard").click()
    for seat in table.occupants:
        row = loser.page.get_by_role("row").filter(has_text=seat.name).first
        expect(row).to_contain_text("1520" if seat.won else "1480")


def test_one_click_starts_a_practice_game(visit):
    player = visit(**PHONE)
    player.press("Play")
    expect(player.page.locator("#seats")).to_contain_text("bot")
    expect(player.page.locator(".held").nth(6)).to_be_visible()


def test_the_lesson_can_be_finished_and_ends_in_a_practice_game(visit):
    player = visit(path="/learn/rules/", **PHONE)
    page = player.page
    page.locator(".held:not(.fits)").first.tap()
    expect(page.locator(".toast")).to_contain_text("1 + 6 = 7")
    page.reload()
    for number in range(1, 6):
        expect(page.locator(".coach")).to_contain_text(f"Step {number} of 5")
        expect(page.locator(".held.fits, .choice[value=draw]").first).to_be_focused()
        page.locator(".held.fits, .choice[value=draw]").first.tap()
        if number == 3:
            expect(page.locator(".ghost:visible")).to_have_count(4)
            page.locator(".ghost:visible").last.tap()
        if number == 5:
            expect(page.locator(".sum")).to_have_text("10 \N{MINUS SIGN} 0 = 10")
        page.wait_for_timeout(1000 * SECOND_TAP_SECONDS * (number == 4))
        page.locator("#onward" if number < 5 else "[form=practice]").tap()
    expect(page.locator("[data-status=playing]")).to_be_attached()


def test_a_browser_without_javascript_plays_a_round_against_a_person(visit, ann, ben):
    table = started(ann, ben)
    scripted, plain = visit(ann, table), visit(ben, table, java_script_enabled=False)
    posted = 0
    while not fresh(table).game.rounds[0].ended:
        if scripted.must_choose:
            scripted.click_a_move()
        elif fresh(table).game.round.turn == 1:
            # Nothing here reloads the page: it gets to its turn by refreshing itself.
            plain.page.locator("#turn:has(.is-yours) .choice").first.wait_for(timeout=5000)
            with plain.page.expect_navigation():
                plain.page.locator(".choice").first.click()
            posted += 1
    assert posted > 2


def test_quick_pair_alerts_someone_who_is_practising(visit, ann, ben):
    practising = visit(ann)
    practising.press("Find an opponent")
    practising.press("Play")
    expect(practising.page.locator("[data-status=playing]")).to_be_attached()
    arriving = visit(ben)
    arriving.press("Find an opponent")
    expect(practising.page).to_have_title(re.compile("Your opponent is here"))
    practising.press("Go to the game")
    expect(arriving.page.locator("#seats")).to_contain_text("Ann")
    expect(practising.page.locator("#seats")).to_contain_text("Ben")


def test_a_rematch_is_offered_and_joined(visit, ann, ben):
    table = play_out(started(ann, ben, target=25))
    asking, asked = visit(ann, table), visit(ben, table)
    asking.press("Rematch")
    asked.press("Accept")
    expect(asking.page.locator("[data-status=playing]")).to_be_attached()


def test_the_link_can_be_copied_on_a_phone_over_plain_http(visit, site, ann):
    host = visit(ann, seated(ann), url=f"http://lan.test:{site.port}", **PHONE)
    assert host.page.evaluate("navigator.clipboard") is None
    host.press("Invite")
    expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
    host.press("Copy")
    expect(host.page.locator("#copy")).to_have_text("Copied")
    link = host.page.url
    host.page.goto("/accounts/password/change/")
    host.page.locator("input[type=password]").first.press("Control+V")
    expect(host.page.locator("input[type=password]").first).to_have_value(link)


@pytest.mark.parametrize("pace", [1])
def test_a_host_fills_seats_with_bots_and_resigns(visit, ann):
    host = visit(ann, seated(ann, players=3))
    for _ in range(2):
        version = host.state("version")
        host.press("Add a bot")
        host.press("Club bot")
        host.wait_past(version)
    host.press("Start the game")
    host.page.get_by_text("Resign", exact=True).click()
    host.press("Yes, give up this game")
    expect(host.page.locator(".result")).to_contain_text("Ann forfeited.")


def test_players_on_other_pages_are_called_to_their_table(visit, ann, guest):
    table = seated(ann)
    host, joiner = visit(ann, "/rules/"), visit(guest, table)
    joiner.press("Join the game")
    joiner.page.get_by_role("link", name="Leaderboard").click()
    expect(host.page).to_have_title(re.compile("Your table is full"))
    host.press("Go to the game")
    host.press("Start the game")
    expect(joiner.page).to_have_title(re.compile("Your game with Ann has started"))
