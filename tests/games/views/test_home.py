"""The home page, faces, and what is offered when no opponent comes."""

import pytest

from accounts.models.preferences import Face
from games.bots import Level
from games.models import Rating, Seek, Table
from games.rules import MOST_SEATS
from games.selectors.facts import SeatFacts
from games.services.players.blocking import block
from games.services.seating.quick_pair import start_seeking
from puzzles.models import Solver
from tests.markup import soup
from tests.play import DAY, beat, started


def texts(page, selector):
    return [" ".join(found.text.split()) for found in page.select(selector)]


def test_a_visitor_sees_four_ways_in_the_score_pad_and_no_empty_box(db, client):
    page = soup(client.get("/"))
    assert texts(page, "main h2") == [
        "The computer",
        "A friend",
        "Anyone",
        "This device",
    ]
    assert page.select('main a[href="/pad/"]')
    assert ("Make seven" in page.text, page.select(".empty, .dashboard")) == (True, [])


def test_a_member_sees_their_rating_streak_and_last_game_and_no_sales_line(ann, ben, client_of):
    assert texts(soup(client_of(ann).get("/")), ".dashboard :is(dd, p)") == ["1500"]
    beat(ann, ben), beat(ben, ann), beat(ann, ben)
    last = beat(ann, ben)
    page = soup(client_of(ann).get("/"))
    assert texts(page, ".dashboard dd") == [str(ann.ratings.get().shown), "2"]
    assert page.select_one(".dashboard p a")["href"] == last.get_absolute_url()
    assert "Make seven" not in page.text
    assert "Wins in a row" not in soup(client_of(ben).get("/")).text


def test_a_leaderboard_with_nobody_on_it_has_no_tab(ann, client):
    assert texts(soup(client.get("/leaderboard/")), ".tabs a") == []
    Rating.objects.create(player=ann, pool="solo", games=1)
    assert texts(soup(client.get("/leaderboard/")), ".tabs [aria-current], .ranks a") == [
        "Against bots",
        "Ann",
    ]
    Solver.objects.create(player=ann, plays=1)
    assert texts(soup(client.get("/leaderboard/puzzles/")), ".tabs a") == [
        "Against bots",
        "Puzzles",
    ]


def test_every_face_and_every_bot_level_is_drawn(db, client):
    seats = [SeatFacts(number, "").face for number in range(MOST_SEATS)]
    drawn = {part["id"] for part in soup(client.get("/")).select(".sprite [id]")}
    assert {f"face-{name}" for name in (*Face.values, *Level, *seats)} <= drawn


def test_a_player_picks_a_face_and_the_table_shows_it_at_once(ann, client_of):
    client, table = client_of(ann), started(ann, "club")
    assert client.post("/preferences/", {"face": "photo.png"}).status_code == 400
    client.post("/preferences/", {"face": "montera"})
    faces = soup(client.get(table.get_absolute_url())).select(".seat .face use")
    assert [face["href"].partition("-")[2] for face in faces] == ["montera", "club"]
    assert Table.objects.get().version == table.version + 1


def test_other_games_are_offered_after_thirty_seconds_with_nobody(ann, client_of, clock):
    start_seeking(player=ann)
    clock.advance(seconds=29)
    offer = soup(client_of(ann).get("/")).select_one("#offer")
    assert (offer.has_attr("hidden"), offer["data-after"]) == (True, "1000")
    clock.advance(seconds=1)
    assert not soup(client_of(ann).get("/")).select_one("#offer").has_attr("hidden")


@pytest.mark.parametrize(
    ("game", "terms"), [("bot", ("solo", 0, False)), ("slow", ("duel", DAY, True))]
)
def test_taking_the_offer_leaves_the_queue_for_one_rated_table(ann, client_of, game, terms):
    start_seeking(player=ann)
    presses = {client_of(ann).post("/quick-pair/instead/", {"game": game}).url for _ in range(2)}
    table = Table.objects.get()
    assert (presses, Seek.objects.exists()) == ({table.get_absolute_url()}, False)
    assert (table.pool, table.clock, table.public) == terms


def test_the_slow_game_is_with_whoever_took_the_offer_before(ann, ben, cat, client_of):
    block(blocker=cat, other=ann)
    anns, cats, bens = (
        client_of(player).post("/quick-pair/instead/", {"game": "slow"}).url
        for player in (ann, cat, ben)
    )
    assert bens == anns != cats
