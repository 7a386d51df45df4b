"""Quick matches, the choices that are remembered, and what a result leads to."""

import pytest

from games.models import Rating, Table
from games.rules import Rules
from games.services.play.forfeits import resign
from realtime.jobs import waiting_jobs
from study.models import Review
from study.selectors import REVIEW_JOB
from study.services import reviews
from tests.markup import soup
from tests.play import beat, fresh, play_out, play_until, reviewed, started


def offered(client):
    chosen = soup(client.get("/")).select(".computer :is(option[selected], input[checked])")
    return [option.get("value", "rated") for option in chosen]


def newest():
    table = Table.objects.latest("pk")
    return table.rules, table.occupants[-1].bot


def test_two_newcomers_end_a_quick_match_on_1510_and_1490(ann, ben, client_of):
    table = started(ann, ben, pool="duel", round_limit=3)
    page = client_of(ann).get(table.get_absolute_url()).text
    assert ("Round 1 of 3" in page, "+10 if you win" in page) == (True, True)
    table = play_out(table)
    assert (len(table.game.rounds), max(table.game.scores) < 100) == (3, True)
    assert sorted(Rating.objects.values_list("shown", flat=True)) == [1490, 1510]
    assert client_of(ann).get(f"/t/{table.code}/record.json").json()["rules"]["round_limit"] == 3


@pytest.mark.parametrize(("limit", "pool"), [("3", "duel"), ("", "duel"), ("5", "")])
def test_only_the_two_usual_lengths_are_rated(ann, client_of, limit, pool):
    client_of(ann).post("/tables/new/", {"round_limit": limit, "rated": "on"})
    table = Table.objects.get()
    assert (table.rules.round_limit, table.pool) == (int(limit) if limit else None, pool)


@pytest.mark.parametrize("limit", ["0", "13", "three", "2.5"])
def test_a_bad_round_limit_is_refused(ann, client_of, limit):
    response = client_of(ann).post("/tables/new/", {"round_limit": limit})
    assert (response.status_code, Table.objects.count()) == (400, 0)


def test_play_is_a_quick_match_and_remembers_a_guests_choices(db, client):
    first = client.post("/tables/practice/").url
    assert newest() == (Rules(round_limit=3), "casual")
    client.post("/tables/practice/", {"round_limit": "", "level": "club", "draw": "until_playable"})
    assert newest() == (Rules(draw="until_playable"), "club")
    assert offered(client) == ["club", "standard", "", "until_playable"]
    assert client.post("/tables/practice/").url == Table.objects.latest("pk").get_absolute_url()
    again = {"round_limit": 3, "level": "casual", "draw": "one"}
    assert client.post("/tables/practice/", again).url == first
    assert "not on offer" in client.post("/tables/practice/", {"level": "x"}, follow=True).text


def test_play_is_rated_by_one_switch_which_is_remembered(ann, client_of):
    client = client_of(ann)
    client.post("/tables/practice/", {"level": "club", "rated": "on"})
    assert (newest(), Table.objects.get().pool) == ((Rules(round_limit=3), "club"), "solo")
    assert offered(client) == ["club", "rated", "standard", "3", "one"]
    client.post("/tables/practice/", {"level": "club"})
    assert (Table.objects.latest("pk").pool, "rated" in offered(client)) == ("", False)


def test_the_rated_switch_gives_way_to_another_book_and_says_so(ann, client_of):
    sent = {"book": "traditional", "rated": "on"}
    page = client_of(ann).post("/tables/practice/", sent, follow=True)
    assert (Table.objects.get().pool, "This table is unrated." in page.text) == ("", True)


@pytest.mark.parametrize(("rated", "said"), [("", "had not finished"), ("on", "Finish this rated")])
def test_play_says_when_it_goes_back_to_an_unfinished_game(ann, client_of, rated, said):
    client = client_of(ann)
    first = client.post("/tables/practice/", {"rated": rated}, follow=True)
    client.post(f"/t/{Table.objects.get().code}/sit/")
    again = client.post("/tables/practice/", {"rated": rated}, follow=True)
    assert (said in first.text, said in again.text, Table.objects.count()) == (False, True, 1)


def test_play_says_when_another_rated_game_is_still_to_be_dealt(ann, client_of):
    client = client_of(ann)
    client.post("/tables/practice/", {"rated": "on", "level": "master"})
    page = client.post("/tables/practice/", {"rated": "on", "level": "beginner"}, follow=True)
    assert "Finish this rated game" in page.text


def test_rated_is_not_ticked_beside_a_book_that_cannot_be_rated(ann, client_of):
    client = client_of(ann)
    client.post("/tables/practice/", {"rated": "on"})
    client.post("/tables/new/", {"book": "traditional"})
    assert offered(client)[:2] == ["casual", "traditional"]


def test_home_has_one_thing_called_play(ann, client_of):
    controls = soup(client_of(ann).get("/")).select("a, button")
    assert [control.text for control in controls if control.text.startswith("Play")] == ["Play"]


def ended(ann, level, *, won, **options):
    for seed in range(20):
        table = play_out(started(ann, level, round_limit=1, seed=seed, **options))
        if table.occupants[0].won == won:
            Table.objects.filter(pk=table.pk).update(origin="bots")
            return fresh(table)
    raise AssertionError


def test_a_win_leads_to_the_next_bot_up(ann, client_of):
    table, client = ended(ann, "casual", won=True), client_of(ann)
    button = soup(client.get(table.get_absolute_url())).select_one("#next-step")
    assert button.text == "Play the Club bot"
    presses = [client.post(button["formaction"], {"level": button["value"]}) for _ in range(2)]
    assert presses[0].url == presses[1].url
    assert newest() == (table.rules, "club")


@pytest.mark.parametrize("won", [True, False])
def test_a_result_has_two_buttons_and_a_menu_and_shows_who_won(ann, client_of, won):
    table = reviewed(ended(ann, "casual", won=won))
    page = soup(client_of(ann).get(table.get_absolute_url()))
    first = "Play the Club bot" if won else "Rematch"
    assert [one.text.strip() for one in page.select(".result .buttons > *")] == [
        first,
        "Review",
        "More",
    ]
    assert page.select_one(".result")["data-mood"] == ("won" if won else "lost")
    face = page.select_one(".winners use")["href"].partition("-")[2]
    assert face == (ann.shown_face if won else "casual")
    assert [link.parent["id"] for link in page.select("[href$='/deal/']")] == ["result-menu"]
    assert len(page.select("#rematch")) == 1


def test_a_loss_is_graded_unasked_and_leads_to_the_costliest_move(ann, ben, client_of):
    table = play_out(started(ann, ben, target=25, seed=3))
    assert waiting_jobs(REVIEW_JOB).count() == 1
    version, loser = table.version, next(seat for seat in table.occupants if not seat.won)
    assert not soup(client_of(loser.player).get(table.get_absolute_url())).select(".accuracy")
    assert reviewed(table).version == version + 1
    page = soup(client_of(loser.player).get(table.get_absolute_url()))
    review = soup(client_of(loser.player).get(f"/t/{table.code}/review/"))
    assert page.select_one(".accuracy b").text == review.select("tbody b")[loser.number].text
    assert page.select_one("#retry")["href"] == review.select_one(".mistakes .buttons a")["href"]


def test_no_review_is_queued_unasked_for_an_unscored_game_or_behind_a_backlog(
    ann, ben, monkeypatch
):
    beat(ann, ben)
    assert not Review.objects.exists()
    monkeypatch.setattr(reviews, "AUTO_REVIEW_BACKLOG", 1)
    for _ in range(2):
        table = play_until(started(ann, ben), lambda table: table.game.round.ended)
        resign(code=table.code, player_id=ann.pk)
    assert Review.objects.count() == 1


def test_a_profile_shows_accuracy_and_the_bots_beaten(ann, client):
    empty = soup(client.get("/players/Ann/"))
    assert not empty.select(".filters, .ladder")
    reviewed(ended(ann, "casual", won=True))
    ended(ann, "beginner", won=False)
    Table.objects.filter(seats__bot="beginner", seats__won=False).delete()
    page = soup(client.get("/players/Ann/"))
    assert [name.text for name in page.select(".ladder .is-beaten b")] == ["Casual"]
    assert ("Accuracy" in page.text, "in a row" in page.text) == (True, False)
