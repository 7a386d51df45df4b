"""Several people playing in one browser."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Rating, Seat, Table
from games.models.rooms import LOBBY
from games.policy.timing import GUEST_LIMIT
from games.rules import Book, SeatView, read_record
from games.selectors.export import personal_data
from games.selectors.state import TableState
from games.services.players.deletion import delete_account
from games.services.players.guests import adopt_guest, expire_guests
from realtime.stamps import current_stamp
from tests.markup import soup
from tests.play import fresh, greedy_move, on_one_device, play_out, play_until, reviewed, step

HTMX = {"HX-Request": "true"}


def page_of(client, table):
    return soup(client.get(table.get_absolute_url()))


def post(client, table, action, **fields):
    return client.post(f"/t/{table.code}/{action}/", fields, headers=HTMX).text


def hand_on(page):
    return [tile["data-tile"] for tile in page.select(".held")]


def awaits_a_person(table):
    return TableState.of(table).awaits_a_person


def test_a_visitor_types_names_and_the_table_is_dealt_with_no_clock_listing_or_rating(db, client):
    sent = {"names": "Gran\r\nTom", "bots": 1, "clock": 15, "rated": "on", "public": "on"}
    address = client.post("/tables/new/", sent | {"book": "traditional"}).url
    client.post(f"{address}sit/", {"salt": "ab"})
    table = Table.objects.get()
    assert [seat.name for seat in table.occupants] == ["Gran", "Tom", "Bot 3 (Casual)"]
    assert (table.status, table.clock, table.pool, table.public) == ("playing", 0, "", False)
    assert (table.rules, table.salt) == (Book.TRADITIONAL.rules(players=3), "ab,,")
    assert soup(client.get("/")).select(f"#waiting [href='{address}']")


@pytest.mark.parametrize(
    "typed",
    [
        "Gran\nTom Jr.",
        "\ufeff Gran \r\n\r\n\tTom\u00a0 Jr.\r\n",
        "1. Gran\n2) Tom Jr.",
        "• Gran,\n- Tom Jr.",
    ],
)
def test_names_as_people_type_or_paste_them_are_read_alike(db, client, typed):
    client.post("/tables/new/", {"names": typed})
    assert [seat.name for seat in Seat.objects.all()] == ["Gran", "Tom Jr."]


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"names": ""}, "two or more names"),
        ({"names": "Gran", "bots": 1}, "two or more names"),
        ({"names": "Gran, Tom\nSue"}, "each on its own line"),
        ({"names": "Tom\ntom"}, "“tom” is there twice"),
        ({"names": f"Tom\n{'x' * 31}"}, "30 letters at most"),
        ({"names": "a\nb\nc", "bots": 2}, "5 players. For more than four, choose Double-nine"),
        ({"names": "a\nb\nc", "bots": 6, "book": "double_nine"}, "seats eight at most"),
        ({"names": "a\nb\nc", "teams": "on"}, "teams need four"),
        ({"names": "a\nb", "players": 3}, "not the number sent"),
    ],
)
def test_bad_names_are_refused_with_the_cause_and_are_not_lost(db, client, sent, why):
    response = client.post("/tables/new/", sent)
    page = soup(response)
    assert (response.status_code, why in page.select_one(".errorlist").text) == (400, True)
    assert page.select_one("textarea").text.strip() == sent["names"]
    assert (Table.objects.exists(), User.objects.exists()) == (False, False)


def test_a_name_is_shown_as_text(ann, client_of):
    table = play_until(on_one_device(ann, ["<i>A</i>", "<i>B</i>"]), awaits_a_person)
    page = page_of(client_of(ann), table)
    assert "<i>" in page.select_one(".cover h2").text
    assert not page.select(".cover h2 i, .seat-name i, #state i i")


@pytest.mark.slow
@pytest.mark.parametrize("book", list(Book))
def test_the_page_holds_a_hand_only_from_when_it_is_asked_for_until_the_turn_ends(
    ann, client_of, book
):
    client, table = client_of(ann), on_one_device(ann, book=book, bots=1)
    shown = 0
    while not table.game.round.ended:
        page = page_of(client, table)
        assert not page.select(".held, [name=move], .ghost, #tracker .tile")
        if not awaits_a_person(table):
            assert not page.select("#show")
            if not (table.occupants[table.game.round.turn].bot or table.game.round.train.is_dead):
                assert re.search("nothing that fits|opening tile", page.select_one(".prompt").text)
            assert "no tiles to show" in post(client, table, "show")
            table = step(table)
            continue
        seat, shown = table.occupants[table.game.round.turn], shown + 1
        assert page.select_one(".cover h2").text == f"It is {seat.name}’s turn"
        post(client, table, "show")
        while (table := fresh(table)).uncovered is not None:
            hand = table.game.round.hands[seat.number]
            assert sorted(hand_on(page_of(client, table))) == sorted(f"{a}{b}" for a, b in hand)
            post(client, table, "move", move=greedy_move(table), version=table.version)
    assert shown > 3


def test_passing_the_device_does_not_make_every_lobby_be_read_again(
    ann, client_of, django_capture_on_commit_callbacks
):
    client, table = client_of(ann), play_until(on_one_device(ann), awaits_a_person)
    before = current_stamp(LOBBY)
    with django_capture_on_commit_callbacks(execute=True):
        post(client, table, "show")
        shown = fresh(table)
        assert shown.uncovered is not None
        post(client, table, "move", move=greedy_move(shown), version=shown.version)
    assert (fresh(table).uncovered, current_stamp(LOBBY)) == (None, before)


def test_a_covered_hand_cannot_be_probed_with_moves(ann, client_of):
    client, table = client_of(ann), on_one_device(ann)
    for tile in ("0-0", greedy_move(table)):
        assert "tiles are covered" in post(client, table, "move", move=tile, version=table.version)
    assert fresh(table).moves == table.moves


def test_a_late_second_press_does_not_show_the_next_persons_hand(ann, client_of):
    client, table = client_of(ann), on_one_device(ann)
    for _ in range(2):
        assert "toast" not in post(client, table, "show", version=table.version)
    play_until(step(table), awaits_a_person)
    assert "moved on" in post(client, table, "show", version=table.version)
    assert fresh(table).uncovered is None


def test_nobody_else_sees_the_uncovered_hand_or_can_sit_down(ann, ben, client_of):
    table = on_one_device(ann)
    post(client_of(ann), table, "show")
    for other in (ben, None):
        assert not page_of(client_of(other), table).select(".held, #show, [name=move]")
        assert "already started" in post(client_of(other), table, "sit")


def test_forced_moves_are_made_with_no_handing_over_and_a_summary_waits(ann, client_of, clock):
    def is_forced(table):
        round_ = table.game.round
        return not round_.ended and SeatView.to_act(table.game).plays_itself

    table = play_until(on_one_device(ann), is_forced)
    assert clock.run(table, seconds=1).moves != table.moves
    table = play_until(table, lambda table: table.game.round.ended)
    assert clock.run(table, hours=5).moves == table.moves
    post(client_of(ann), table, "continue")
    assert len(clock.run(table, seconds=0).game.rounds) == len(table.game.rounds) + 1


def test_it_ends_with_a_result_a_review_and_a_rematch_and_counts_for_nobody(ann, client_of):
    client = client_of(ann)
    table = reviewed(play_out(on_one_device(ann, round_limit=1)))
    page, winner = page_of(client, table), table.occupants[table.winner]
    assert page.select_one(".result h2").text == f"{winner.name} won"
    assert page.select_one(".result")["data-mood"] == "won"
    review = client.get(f"/t/{table.code}/review/").text
    assert ("Gran" in review, "Tom" in review) == (True, True)
    record = client.get(f"/t/{table.code}/record.json").json()
    assert (record["names"], record["bots"]) == (["Gran", "Tom"], [])
    assert (Rating.objects.exists(), table.code in client.get("/players/Ann/").text) == (
        False,
        False,
    )
    again = {client.post(f"/t/{table.code}/rematch/").url for _ in range(2)}
    rematch = Table.objects.latest("pk")
    assert (again, rematch.rules) == ({rematch.get_absolute_url()}, table.rules)
    assert [seat.name for seat in rematch.occupants] == ["Gran", "Tom"]


def test_stopping_the_game_makes_nobody_the_loser(ann, client_of):
    client, table = client_of(ann), on_one_device(ann)
    post(client, table, "show")
    page = post(client, table, "resign")
    assert ("nobody won" in page, "held" in page, fresh(table).winner) == (True, False, None)
    record = client.get(f"/t/{table.code}/record.json").json()
    assert read_record(json.dumps(record).encode()).replay() == table.game


def test_nobody_at_the_device_can_be_handed_to_a_bot(ann, client_of, clock):
    def waits_for_tom(table):
        return awaits_a_person(table) and table.game.round.turn == 1

    table = play_until(on_one_device(ann), waits_for_tom)
    clock.advance(hours=1)
    assert "cannot take over" in post(client_of(ann), table, "hand-over")


def test_the_game_follows_a_guest_who_logs_in(guest, ann, client_of):
    table = on_one_device(guest)
    adopt_guest(guest=guest, player=ann)
    assert page_of(client_of(ann), table).select("#show")


def test_the_names_are_in_the_hosts_download_and_go_with_their_account(ann):
    table = on_one_device(ann)
    assert json.loads("".join(personal_data(ann)))["games"][0]["names"] == ["Gran", "Tom"]
    delete_account(player=ann)
    assert ([seat.name for seat in fresh(table).occupants], fresh(table).is_live) == (
        ["1", "2"],
        False,
    )


def test_a_guest_is_kept_while_their_game_is_and_then_both_go(guest):
    table, long_ago = on_one_device(guest), timezone.now() - GUEST_LIMIT - timedelta(days=1)
    User.objects.update(date_joined=long_ago, last_login=long_ago)
    expire_guests()
    assert fresh(table).host == guest
    Table.objects.update(status="aborted", idle_since=long_ago)
    expire_guests()
    assert (Table.objects.exists(), User.objects.exists()) == (False, False)


def test_before_the_deal_nobody_who_was_named_is_said_to_be_missing(db, client):
    page = client.post("/tables/new/", {"names": "Gran\nTom"}, follow=True).text
    assert ("Gran" in page, "not here yet" in page) == (True, False)
