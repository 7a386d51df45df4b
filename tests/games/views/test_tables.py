import pytest

from accounts.models import User
from games.models import Origin, Status, Table
from games.rules import Rules, read_record, round_secret
from realtime.presence import SITE, presence
from tests.markup import soup
from tests.play import fresh, greedy_move, play_until, seated, started, to_act


def test_every_field_of_a_new_table_is_optional(ann, client_of):
    response = client_of(ann).post("/tables/new/")
    table = Table.objects.get()
    assert response.url == f"/t/{table.code}/"
    assert (table.rules, table.clock, table.pool, table.public) == (Rules(), 30, "", False)


def test_a_table_takes_any_options(db, client):
    fields = {
        "players": 4,
        "teams": "on",
        "draw": "until_playable",
        "target": 25,
        "free_draw": "on",
        "crosswise": "on",
        "bots": 2,
        "clock": 15,
        "public": "on",
    }
    client.post("/tables/new/", fields)
    table = Table.objects.get()
    assert table.rules == Rules(4, True, "until_playable", 25, True, True)
    assert (table.clock, table.public, table.free_numbers) == (15, True, [1])


@pytest.mark.parametrize(
    "fields",
    [
        {"players": 5},
        {"players": 3, "teams": "on"},
        {"target": 251},
        {"bots": 2},
        {"clock": 7},
        {"draw": "x"},
    ],
)
def test_a_bad_option_is_explained_and_makes_nothing(db, client, fields):
    response = client.post("/tables/new/", fields)
    assert (response.status_code, "errorlist" in response.text) == (400, True)
    assert (Table.objects.count(), User.objects.count()) == (0, 0)


def test_rated_is_ticked_by_default_and_dropped_with_a_reason(ann, client_of):
    client = client_of(ann)
    assert soup(client.get("/tables/new/")).select("[name=rated][checked]")
    response = client.post("/tables/new/", {"rated": "on", "crosswise": "on"}, follow=True)
    assert "must use the Standard rule book" in response.text
    assert Table.objects.get().pool == ""


def test_a_game_against_bots_has_no_clock_and_is_dealt_once_confirmed(db, client):
    url = client.post("/tables/new/", {"bots": 1}).url
    client.post(f"{url}sit/", {"salt": "ab12"})
    table = Table.objects.get()
    assert (table.status, table.clock, table.salt) == (Status.PLAYING, 0, "ab12,")


def test_play_starts_a_practice_game_or_resumes_the_open_one(db, client):
    assert client.post("/tables/practice/").url == client.post("/tables/practice/").url
    table = Table.objects.get()
    assert (table.origin, table.rules.target, table.clock, table.pool) == (
        Origin.PRACTICE,
        100,
        0,
        "",
    )


def test_viewing_pages_creates_no_user(ann, client):
    for path in ("/", "/rules/", "/learn/", "/tables/new/", seated(ann).get_absolute_url()):
        assert client.get(path).status_code == 200
    assert list(User.objects.all()) == [ann]


def test_a_visitor_at_a_rated_table_is_offered_sign_up(ann, client):
    url = seated(ann, pool="duel").get_absolute_url()
    assert f'formaction="{url}sit/?by=signup"' in client.get(url).text
    assert "Sign up to join" in client.post(f"{url}sit/", follow=True).text
    assert User.objects.count() == 1


def test_a_move_can_be_posted_and_its_repeat_is_explained(ann, ben, client_of):
    table = started(ann, ben)
    client, url = client_of(to_act(table).player), f"/t/{table.code}/move/"
    fields = {"move": greedy_move(table), "version": table.version}
    client.post(url, fields)
    assert "already moved on" in client.post(url, fields, follow=True).text
    assert fresh(table).version == table.version + 1


def test_a_page_without_scripts_refreshes_only_while_it_waits(ann, ben, client_of):
    table = started(ann, ben)
    for seat in table.occupants:
        page = client_of(seat.player).get(table.get_absolute_url()).text
        assert ('http-equiv="refresh"' in page) == (seat != to_act(table))


def test_the_record_holds_only_rounds_that_have_ended(ann, ben, client):
    table = play_until(started(ann, ben), lambda table: len(table.game.rounds) == 2)
    response = client.get(f"/t/{table.code}/record.json")
    assert read_record(response.content).replay().rounds == table.game.rounds[:1]
    assert round_secret(bytes.fromhex(table.last_secret), 2).hex() not in response.text


def test_the_lobby_lists_live_public_tables_only(clock, ann, ben, cat, client):
    hosted, deserted = seated(ann, public=True), seated(ben, public=True)
    private, stalled = seated(ann), started(ben, cat, public=True)
    presence.enter(SITE, str(ann.pk), "tab")
    clock.advance(minutes=3)
    playing = started(ann, cat, public=True)
    page = client.get("/").text
    listed = [table.code in page for table in (hosted, playing, deserted, private, stalled)]
    assert listed == [True, True, False, False, False]


def test_an_invitation_made_on_loopback_uses_the_network_address(ann, client_of, settings):
    settings.NETWORK_HOST = "192.168.1.20"
    table = seated(ann)
    page = client_of(ann).get(table.get_absolute_url(), headers={"host": "localhost:8000"}).text
    assert f'value="http://192.168.1.20:8000/t/{table.code}/"' in page


@pytest.mark.parametrize("path", ["/t/nothing/", "/players/nobody/", "/learn/rules/?step=6"])
def test_a_missing_page_is_in_the_sites_look(db, client, path):
    response = client.get(path)
    assert (response.status_code, "We drew a blank" in response.text) == (404, True)


@pytest.mark.parametrize(
    "pasted",
    [
        "/t/{}/)",
        "/t/{}.",
        "/t/{}/%20",
        "/t/{}%20",
        "/t/{}/).",
        "/t/{}/%20see%20you",
        "/t/{}/%E2%80%8E",
        "/T/{}/>",
    ],
)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_an_invitation_pasted_from_a_sentence_opens(ann, client, pasted, case):
    table = seated(ann)
    response = client.get(pasted.format(case(table.code)), follow=True)
    assert (response.status_code, response.request["PATH_INFO"]) == (200, table.get_absolute_url())


def test_an_invitation_has_a_title_and_a_preview(ann, client):
    page = soup(client.get(seated(ann).get_absolute_url()))
    preview = {tag["property"]: tag["content"] for tag in page.select("meta[property]")}
    assert page.title.text == preview["og:title"] == "Ann’s table · Matador"
    assert preview["og:description"].startswith("You are invited")
    assert preview["og:image"] == "http://testserver/static/img/icon-512.png"


@pytest.mark.parametrize(
    ("sent_from", "back"), [("http://testserver/t/x/", None), ("http://other.example/", "/")]
)
def test_a_form_that_is_out_of_date_has_a_way_back(ann, client, sent_from, back):
    client.handler.enforce_csrf_checks = True
    response = client.post(f"/t/{seated(ann).code}/sit/", headers={"Referer": sent_from})
    assert response.status_code == 403
    assert f'href="{back or sent_from}">Open that page again' in response.text
