"""Double taps, failed requests, and old or unusual browsers."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.models import Message, Table
from games.services.play.chat import say
from tests.browser.player import PHONE, box_of
from tests.clubs.night import a_match
from tests.factories import PASSWORD
from tests.play import beat, choosing, fresh, play_out, play_until, seated, started
from tests.staff import act

pytestmark = pytest.mark.slow


def tap_twice(page, control, *, apart=250):
    # The socket's first frame may be replacing the control.
    box = box_of(control)
    for wait in (apart, 600):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(wait)


def slow_link(player):
    network = player.context.new_cdp_session(player.page)
    network.send("Network.enable")
    conditions = {
        "offline": False,
        "latency": 250,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    network.send("Network.emulateNetworkConditions", conditions)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_click_on_join_and_on_sign_up_does_each_once(visit, ann, scripts):
    table = seated(ann, players=3)
    player = visit(path=table, java_script_enabled=scripts)
    slow_link(player)
    tap_twice(player.page, player.page.locator("#join"), apart=120)
    expect(player.page.locator("#stand-up")).to_be_visible()
    assert (len(fresh(table).occupants), User.objects.count()) == (2, 2)
    player.page.goto("/accounts/signup/")
    player.page.get_by_label("Username").fill("Zoe")
    for field in player.page.locator("[type=password]").all():
        field.fill(PASSWORD)
    tap_twice(player.page, player.page.locator("main .button-primary"), apart=120)
    expect(player.page.locator(".who")).to_have_text("Zoe")
    assert fresh(table).occupants[1].name == "Zoe"


def test_a_second_tap_does_not_work_what_has_come_under_the_finger(visit, ann, ben):
    table = seated(ann, ben, players=3)
    page = visit(ann, table).page
    tap_twice(page, page.locator("#bot-2"))
    assert len(fresh(table).occupants) == 3
    page.get_by_label("Your message").fill("Once")
    tap_twice(page, page.get_by_role("button", name="Send"), apart=0)
    assert Message.objects.count() == 1


@pytest.mark.parametrize("pace", [1])
def test_a_second_tap_on_continue_plays_no_tile(visit, ann):
    def anns_lead_is_next(table):
        dealt = table.game.round.ended and table.transcript.with_new_round().game.round
        return dealt and dealt.leader == 0

    table = play_until(started(ann, "casual", target=250), anns_lead_is_next)
    page = visit(ann, table, **PHONE).page
    tap_twice(page, page.locator("#continue"))
    expect(page.locator(".is-yours")).to_be_visible()
    assert fresh(table).game.round.history == ()


@pytest.mark.parametrize("between", ["a tap", "typing", "nothing"])
def test_a_quick_press_in_the_same_place_counts_if_anything_came_between(visit, ann, between):
    player = visit(path=f"/pad/{a_match(ann).pad_code}/", **PHONE)
    page, score = player.page, player.page.get_by_role("button", name="Score the round")
    page.clock.set_fixed_time(timezone.now())
    # Pin the button in place, since the score sheet above it grows.
    pin = "button => Object.assign(button.style, {position: 'fixed', top: '0', zIndex: '9'})"
    score.evaluate(pin)
    page.locator("[name=pips0]").fill("12")
    with page.expect_navigation():
        score.tap()
    score.evaluate(pin)
    page.evaluate("addEventListener('submit', e => { e.preventDefault(); window.isSent = true })")

    if between == "a tap":
        page.locator("[data-side=pips1]").tap()
    elif between == "typing":
        page.locator("[name=pips0]").fill("5")
    score.tap()

    assert page.evaluate("'isSent' in window") == (between != "nothing")


def test_a_request_that_fails_says_so_and_the_page_stays(visit, ann, ben):
    practice = play_until(started(ann, "casual"), choosing(ann))
    finished = play_out(started(ann, ben, target=25))
    page = visit(ann).page
    page.route(re.compile("hint|at=|q="), lambda route: route.abort())
    page.route(
        "**/learn/rules/",
        lambda route: route.abort() if route.request.method == "POST" else route.continue_(),
    )
    for path, control in {
        practice.get_absolute_url(): "#hint",
        "/learn/rules/": ".held.fits",
        f"/t/{finished.code}/replay/": "#forward",
        "/leaderboard/": ".search button",
    }.items():
        page.goto(path)
        page.locator(control).click()
        expect(page.locator("#trouble")).to_contain_text("did not answer")
        expect(page.locator("#trouble")).to_be_visible()
        assert page.url.endswith(path)


def test_on_a_phone_a_refusal_shows_above_the_chat(visit, ann, ben, moderator):
    act(moderator, "mute", ann)
    player = visit(ann, started(ann, ben), **PHONE)
    player.page.locator("#panel-opener").tap()
    player.press("Hello")
    toast = player.page.locator(".toast")
    expect(toast).to_contain_text("Muted")
    assert toast.evaluate("toast => toast.closest(':popover-open') !== null")
    expect(toast).to_be_in_viewport(ratio=1)


def test_the_clock_does_not_run_down_during_an_outage(visit, site, ann, ben):
    page = visit(ann, started(ann, ben, clock=60)).page
    site.stop()
    expect(page.locator(".countdown span")).to_have_text("\N{EN DASH}")
    site.start()
    expect(page.locator(".countdown span")).to_have_text(re.compile(r"[3-6]\d"))


def test_a_browser_that_wrongly_says_it_is_offline_plays_on(visit, site, ann):
    player = visit(ann, play_until(started(ann, "casual"), choosing(ann)))
    player.page.evaluate(
        "Object.defineProperty(navigator, 'onLine', {value: false});"
        "dispatchEvent(new Event('offline'))"
    )
    site.stop()
    with player.page.expect_websocket(timeout=30_000):
        site.start()
    player.click_a_move()
    expect(player.page.get_by_text("Reconnecting…")).to_be_hidden()


def test_sound_is_started_inside_a_tap(visit, ann, ben):
    player = visit(ann)
    player.page.add_init_script(
        "window.AudioContext = class extends AudioContext {"
        " constructor() { super(); window.startedIn = window.event?.type } }"
    )
    player.page.goto(started(ann, ben).get_absolute_url())
    player.page.locator("#strip").click()
    assert player.page.evaluate("window.startedIn") == "click"


def test_a_held_arrow_key_changes_the_address_once(visit, ann, ben):
    page = visit(None, f"/t/{play_out(started(ann, ben)).code}/replay/").page
    page.evaluate(
        "() => { const real = history.replaceState.bind(history); window.changes = 0;"
        " history.replaceState = (...all) => { window.changes++; real(...all) } }"
    )
    for _ in range(40):
        page.keyboard.press("ArrowRight", delay=30)
    expect(page).to_have_url(re.compile("at=40$"))
    assert page.evaluate("window.changes") < 10


def test_an_older_browser_plays_by_plain_forms(visit, ann, ben):
    table = started(ann, ben)
    first, second = (ann, ben) if choosing(ann)(table) else (ben, ann)
    modern, old = visit(first, table), visit(second, "/healthz", **PHONE)
    old.page.add_init_script("delete HTMLElement.prototype.popover")
    old.page.on("websocket", lambda socket: old.complaints.append(socket.url))
    old.page.goto(table.get_absolute_url())
    while not choosing(second)(fresh(table)):
        modern.click_a_move() if modern.must_choose else modern.page.wait_for_timeout(50)
    version = fresh(table).version
    with old.page.expect_navigation(url=re.compile("/t/"), timeout=20_000):
        old.page.locator("#turn:has(.is-yours) .choice").first.click()
    old.page.locator(f"[data-version]:not([data-version='{version}'])").wait_for(state="attached")
    assert fresh(table).version > version


def test_join_works_after_logging_in_from_another_tab(visit, ann, ben):
    table = seated(ann)
    player = visit(path=table)
    other = player.context.new_page()
    other.goto("/accounts/login/")
    other.get_by_label("Username").fill("Ben")
    other.get_by_label("Password").fill(PASSWORD)
    other.keyboard.press("Enter")
    expect(other.locator(".who")).to_have_text("Ben")
    player.press("Join the game")
    expect(player.page.locator("#stand-up")).to_be_visible()
    assert fresh(table).occupants[1].player == ben


def test_the_first_page_already_has_the_readers_dates(visit, ann, ben):
    Table.objects.filter(pk=beat(ann, ben).pk).update(ended_at="2026-12-25T12:00Z")
    page = visit(path="/players/Ann/", timezone_id="Pacific/Kiritimati").page
    expect(page.locator(".history time")).to_have_text("26 Dec 2026")


def test_a_lost_line_comes_back(visit, ann, ben):
    def drop_lines(socket):
        socket.connect_to_server().on_message(
            lambda frame: 'id="said"' in frame or socket.send(frame)
        )

    table, page = started(ann, ben), visit(ben).page
    page.route_web_socket(re.compile("/ws/t/"), drop_lines)
    page.goto(table.get_absolute_url())
    page.wait_for_timeout(500)
    say(code=table.code, player_id=ann.pk, text="Lost")
    expect(page.locator("#chat bdi")).to_have_text("Lost")


def test_the_countdown_does_not_go_back_after_a_chat_line(visit, ann, ben):
    table = started(ann, ben, clock=60)
    other, player = visit(ben, table), visit(ann, table)
    countdown = player.page.locator(".countdown span")
    player.take_over_the_clock()
    other.press("Thanks")
    expect(player.page.locator("#chat")).to_contain_text("Thanks")
    player.page.clock.fast_forward(4000)
    before = int(countdown.inner_text())
    other.press("Hello")
    expect(player.page.locator("#chat")).to_contain_text("Hello")
    player.page.clock.fast_forward(1000)
    assert int(countdown.inner_text()) < before


def test_a_busy_site_is_not_called_the_players_fault(visit, ann, ben):
    player = visit(ann, started(ann, ben))
    player.page.route(
        "**/say/", lambda route: route.fulfill(status=503, headers={"Retry-After": "5"})
    )
    player.press("Hello")
    expect(player.page.locator("#trouble")).to_contain_text("The site is busy")
    player.complaints[:] = [line for line in player.complaints if "status of 503" not in line]
