import pytest
from django.core.management import call_command

from clubs.services.clubs import create_club
from games.models import Rating, Seek, Table
from games.rules import Book
from realtime.presence import PAGE, SITE, presence
from tests.api.program import Program, play_out, refusal
from tests.clubs.night import Night
from tests.factories import PASSWORD
from tests.play import beat, choosing, fresh, greedy_move, play_until, seated, started


def test_only_an_account_with_no_games_becomes_a_bot_and_only_a_bot_moves(ann, ben, cat):
    table = play_until(started(ann, ben), choosing(ann))
    move = {"move": greedy_move(table), "version": table.version}
    assert refusal(Program(ann).post(f"tables/{table.code}/moves", **move)) == (403, "not_a_bot")
    assert refusal(Program(ann).post("me/bot")) == (409, "has_games")
    waiting = seated(ben, cat, pool="duel")
    assert [Program(cat).post("me/bot").json()["bot"] for _ in range(2)] == [True, True]
    assert len(fresh(waiting).occupants) == 1


def test_bots_play_the_sites_bots_and_each_other_for_the_engines_board(clock, deep, blue, client):
    quick = {"round_limit": 3, "rated": True}
    view = deep.post("tables", bots=1, level="beginner", salt="AB", **quick).json()
    assert (view["status"], view["pool"], view["seats"][1]["rating"]) == (
        "playing",
        "engines",
        1090,
    )
    play_out(view["code"], deep)

    code = deep.post("players/blue/challenge", salt="cd", **quick).json()["code"]
    assert [(c["code"], c["host"]) for c in blue.get("me/challenges").json()] == [(code, "Deep")]
    assert blue.get("me/games").json() == []
    blue.post(f"tables/{code}/sit", salt="ef")
    assert [game["status"] for game in blue.get("me/games").json()] == ["playing"]
    play_out(code, deep, blue)

    assert [table.salt for table in Table.objects.order_by("pk")] == ["ab,", "cd,ef"]
    assert sorted(Rating.objects.values_list("pool", "games")) == [("engines", 1), ("engines", 2)]
    assert Program().get("leaderboards/engines").json()["total"] == 2
    for path in ("/leaderboard/?pool=engines", "/players/Deep/", "/players/?q=dee", f"/t/{code}/"):
        assert "Deep (bot)" in client.get(path).text
    call_command("check_ratings")


def test_an_open_table_deals_when_another_bot_sits_and_a_bot_can_decline_or_resign(deep, blue):
    code = deep.post("players/Blue/challenge").json()["code"]
    assert blue.post(f"tables/{code}/decline").json()["status"] == "aborted"
    code = deep.post("tables").json()["code"]
    assert blue.post(f"tables/{code}/sit").json()["status"] == "playing"
    assert blue.post(f"tables/{code}/resign").json()["winner"] == 0


def test_a_person_plays_a_bot_unrated_and_it_is_never_waited_for(clock, deep, ann, client_of):
    browser = client_of(ann)
    page = browser.post("/players/Deep/challenge/", {"rated": "on"}, follow=True).text
    assert "This table is unrated. A bot account" in page
    table = Table.objects.get()
    deep.post(f"tables/{table.code}/sit")
    table = play_until(table, lambda table: table.game.round.ended)
    browser.post(f"/t/{table.code}/continue/")
    assert (table.pool, len(clock.run(table, seconds=0).game.rounds)) == ("", 2)


def test_a_bot_stays_out_of_quick_pair_events_and_peoples_rated_games(deep, ann, client_of):
    browser, night = (
        client_of(deep.user),
        Night(client_of(ann), create_club(director=ann, name="C", is_open=True)),
    )
    browser.post("/quick-pair/")
    assert not Seek.objects.exists()
    assert "not for bot accounts" in night.refused("join", browser)
    unrated = (422, "unrated_engine")
    assert refusal(deep.post(f"tables/{seated(ann, pool='duel').code}/sit")) == unrated
    assert refusal(deep.post("players/Ann/challenge", rated=True)) == unrated
    assert refusal(deep.post("tables", players=4, rated=True)) == unrated
    assert (
        refusal(Program(ann).post(f"tables/{deep.post('tables', rated=True).json()['code']}/sit"))
        == unrated
    )


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"version": 0}, (409, "stale")),
        ({"move": "pass"}, (422, "illegal_move")),
        ({"move": "six"}, (422, "unreadable")),
        ({"version": "new"}, (422, "bad_field")),
    ],
)
def test_a_bad_move_is_refused_with_its_code(deep, blue, ann, changes, expected):
    table = play_until(started(deep.user, ann), choosing(deep.user))
    path, move = (
        f"tables/{table.code}/moves",
        {"move": greedy_move(table), "version": table.version},
    )
    assert refusal(deep.post(path, **move | changes)) == expected
    assert refusal(blue.post(path, **move)) == (403, "watching")
    assert fresh(table).moves == table.moves
    assert refusal(deep.post(f"tables/{beat(ann, deep.user, '').code}/resign")) == (
        409,
        "game_over",
    )


def test_an_account_in_an_event_cannot_become_a_bot(ann, ben, client_of):
    night = Night(client_of(ann), create_club(director=ann, name="Sevens", is_open=True))
    night.post("join", client_of(ben))
    assert refusal(Program(ben).post("me/bot")) == (409, "has_games")


def test_a_bot_account_takes_no_guests_games(deep, guest, ann, client_of):
    table = started(guest, ann)
    client_of(guest).post("/accounts/login/", {"login": "Deep", "password": PASSWORD})
    assert fresh(table).occupants[0].player == guest


def test_a_second_solo_game_is_the_first_again_or_is_refused(deep):
    solo = {"bots": 1, "level": "beginner", "rated": True}
    code = deep.post("tables", **solo).json()["code"]
    assert deep.post("tables", **solo).json()["code"] == code
    for other in ({"level": "master"}, {"round_limit": 3}):
        answer = deep.post("tables", **solo | other)
        assert (refusal(answer), code in answer.text) == ((409, "solo_open"), True)


def test_a_withdrawn_challenge_cannot_be_accepted(deep, blue):
    code = deep.post("players/Blue/challenge").json()["code"]
    deep.post(f"tables/{code}/decline")
    assert refusal(blue.post(f"tables/{code}/sit")) == (409, "game_over")


def test_a_person_is_offered_a_bots_table_only_if_it_is_unrated(deep, ann, client_of):
    for rated in (True, False):
        code = deep.post("tables", rated=rated, public=True).json()["code"]
        assert (code in client_of(ann).get("/").text) != rated
        assert ("Join the game" in client_of(ann).get(f"/t/{code}/").text) != rated


def test_a_program_plays_any_book_and_an_option_overrides_it(clock, deep):
    options = {"book": "double_nine", "players": 5, "bots": 4, "round_limit": 1, "free_draw": False}
    view = deep.post("tables", **options).json()
    assert (
        view["rules"]
        == Book.DOUBLE_NINE.rules(players=5, round_limit=1, free_draw=False).as_mapping()
    )
    assert {len(result["reserve"]) for result in play_out(view["code"], deep)["results"]} == {2}
    assert "4 players at most" in deep.post("tables", players=5).json()["message"]


def test_a_bot_lists_the_tables_that_it_may_join_and_joins_one(deep, blue, ann, ben):
    def opened(host, **options):
        return host.post("tables", **{"public": True, "clock": 60} | options).json()["code"]

    for_programs, friendly = opened(blue, rated=True), opened(Program(ann), book="traditional")
    opened(deep), opened(blue, public=False), opened(Program(ben), rated=True)
    listed = {table["code"]: table for table in deep.get("tables").json()}
    assert {code: table["pool"] for code, table in listed.items()} == {
        for_programs: "engines",
        friendly: None,
    }
    assert (listed[friendly]["host"], listed[friendly]["rules"]["reserve"]) == ("Ann", 2)
    assert deep.post(f"tables/{for_programs}/sit").json()["status"] == "playing"
    ann.blocks.create(blocked=deep.user)
    assert deep.get("tables").json() == []


def test_a_bot_is_listed_as_online_once_it_asks_what_waits_for_it(deep, blue, ann):
    presence.enter(SITE, str(ann.pk), PAGE)
    assert deep.get("bots").json() == []
    for program in (deep, blue):
        program.get("me/pending")
    assert [bot["name"] for bot in deep.get("bots").json()] == ["Blue"]
    blue.user.blocks.create(blocked=deep.user)
    assert deep.get("bots").json() == blue.get("bots").json() == []
