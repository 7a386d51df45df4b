"""Pages that wait for other players update when those players act."""

import re

import pytest
from playwright.sync_api import expect

from accounts.people.following import follow
from games.models import Seek, Status, Table
from games.services.play.chat import say
from tests.browser.player import PHONE
from tests.play import DAY, beat, seated, started
from tests.server import ROOT

pytestmark = pytest.mark.slow


def challenge(visit, maker, name):
    player = visit(maker, f"/players/{name}/challenge/")
    player.press("Send the challenge")
    expect(player.page.locator("[data-version]:not([data-unconfirmed])")).to_be_attached()
    return player


def test_a_challenge_shows_in_an_open_inbox_and_waits_for_its_maker_to_return(visit, ann, ben):
    invited = visit(ben, "/inbox/", **PHONE)
    maker = challenge(visit, ann, "Ben")
    maker.page.goto("/rules/")
    invited.page.locator("#told").get_by_text("Ann has challenged you.").click()
    invited.press("Accept")
    expect(invited.page.get_by_role("heading", name="Waiting for Ann")).to_be_visible()
    assert Table.objects.get().status == Status.WAITING
    maker.press("Go to the game")
    for player in (maker, invited):
        expect(player.page.locator(".held").first).to_be_visible()


def test_the_game_starts_with_both_salts_when_both_press_rematch(visit, ann, ben):
    table = beat(ann, ben)
    first, second = (visit(player, table) for player in (ann, ben))
    # The second page has not heard of the first press.
    second.page.route_web_socket("**/ws/**", lambda socket: None)
    second.page.route(
        f"**/t/{table.code}/",
        lambda route: route.abort() if "hx-request" in route.request.headers else route.continue_(),
    )
    second.page.reload()
    first.press("Rematch")
    second.press("Rematch")
    expect(first.page.locator("[data-status=playing]")).to_be_attached()
    assert re.fullmatch("[0-9a-f]{32},[0-9a-f]{32}", Table.objects.live().get().salt)


def test_homes_list_of_people_keeps_up(visit, ann, ben):
    follow(follower=ann, other=ben)
    people = visit(ann).page.locator("#people")
    expect(people).not_to_contain_text("Online")
    visit(ben)
    expect(people).to_contain_text("Online")


def test_on_a_phone_a_slow_game_offers_log_in_and_shows_that_chat_was_left(visit, ann, ben):
    table = started(ann, ben, clock=DAY)
    say(code=table.code, player_id=ben.pk, text="Your move")
    expect(visit(None, table, **PHONE).page.get_by_role("link", name="Log in")).to_be_visible()
    page = visit(ann, table, **PHONE).page
    page.locator("#panel-opener.has-news").click()
    expect(page.locator("#chat")).to_be_visible()
    expect(page.locator(".has-news")).to_have_count(0)
    page.reload()
    expect(page.locator(".has-news")).to_have_count(0)


@pytest.mark.parametrize("answer", [{"key": "K", "token": "T"}, {}])
def test_the_push_worker_renews_a_subscription_that_is_wanted(visit, answer):
    """Subscribing takes a real push service, so the worker runs here with a stand-in for one."""
    page, source = visit().page, (ROOT / "static/js/push-worker.js").read_text()
    posted = page.evaluate(
        """async (answer) => {
          const [listeners, posted] = [{}, []];
          const addEventListener = (type, listener) => (listeners[type] = listener);
          const subscribe = ({ applicationServerKey: key }) =>
            ({ toJSON: () => ({ endpoint: key, keys: { auth: "A" } }) });
          const registration = { pushManager: { subscribe } };
          const fetch = (url, { body } = {}) =>
            (body && posted.push(`${url} ${body}`), Response.json(answer));
          SOURCE
          await new Promise((waitUntil) => listeners.pushsubscriptionchange({ waitUntil }));
          return posted;
        }""".replace("SOURCE", source),
        answer,
    )
    assert posted == ["/inbox/push/ endpoint=K&auth=A&csrfmiddlewaretoken=T"] * bool(answer)


@pytest.mark.slow
def test_the_wait_for_an_opponent_offers_a_bot_after_30_s_and_can_be_stopped(visit, ann):
    player = visit(ann)
    player.page.clock.install()
    for way_out in ("Stop", "Play a rated bot"):
        player.press("Find an opponent")
        expect(player.page.locator("#offer")).to_be_hidden()
        player.page.clock.fast_forward(30_000)
        expect(player.page.locator("#offer")).to_be_visible()
        player.press(way_out)
        expect(player.page.locator("#offer, #stop-seeking")).to_have_count(0)
        assert not Seek.objects.exists()
    expect(player.page.locator("[data-status=playing]")).to_be_attached()
    assert Table.objects.get().pool == "solo"


@pytest.mark.slow
def test_the_invitation_stays_open_while_the_room_changes(visit, ann, ben):
    table = seated(ann, players=3)
    host = visit(ann, table)
    host.press("Invite")
    host.page.locator("#keep-name").fill("Ca")
    visit(ben, table).press("Join the game")
    expect(host.page.locator(".places")).to_contain_text("Ben")
    expect(host.page.locator("#keep-name:visible:focus")).to_have_value("Ca")
