"""Leaderboards and players' pages."""

from datetime import timedelta
from random import Random

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.sanctions.standing import lodge_appeal
from games.models import Rating, Table
from games.selectors.leaderboard import Leaderboard
from games.selectors.ratings import ledger_faults
from games.services.play.chat import say
from moderation.models import Verb
from moderation.services.reports import report_player
from tests.factories import UserFactory
from tests.markup import soup
from tests.play import beat, seated
from tests.staff import act


def rated(name, value, games=5, idle_days=0):
    return Rating.objects.create(
        player=UserFactory(username=name),
        pool="duel",
        value=value,
        shown=round(value),
        games=games,
        last_played_at=timezone.now() - timedelta(days=idle_days),
    )


def cells(response, selector=".ranks tbody tr"):
    rows = soup(response).select(selector)
    return [" ".join(row.text.split()) for row in rows]


def test_equal_ratings_share_a_rank_and_provisional_players_follow(db, client):
    for values in [
        ("A1", 1600.2),
        ("A2", 1599.9),
        ("A3", 1500),
        ("New", 1900, 2),
        ("Old", 1800, 9, 61),
    ]:
        rated(*values)
    starts = [
        "1 A1 1600",
        "1 A2 1600",
        "3 A3 1500",
        "\N{EN DASH} New needs 3 more games",
        "\N{EN DASH} Old needs 1 more game ",
    ]
    rows = cells(client.get("/leaderboard/"))
    assert [row[: len(start)] for row, start in zip(rows, starts, strict=True)] == starts
    assert cells(client.get("/leaderboard/?q=a3"))[0].startswith("3 A3")


def test_every_page_agrees_with_a_plain_sort(db, client_of):
    rng = Random(0)
    ratings = [rated(f"p{n}", rng.randint(1490, 1510), rng.randint(3, 9)) for n in range(130)]
    ratings.sort(key=lambda rating: (rating.games < 5, -rating.shown, rating.player_id))
    board = Leaderboard("duel")
    rows = [row for start in range(0, len(board), 7) for row in board[start : start + 7]]
    assert [row.rating for row in rows] == ratings
    assert [board.position(row) for row in rows] == list(range(130))
    for rating, rank in rows[: board.ranked]:
        assert rank == 1 + sum(r.games >= 5 and r.shown > rating.shown for r in ratings)
    last = client_of(ratings[-1].player)
    assert "You: not ranked yet" in last.get("/leaderboard/").text
    assert 'id="me"' in last.get("/leaderboard/?page=me").text


def test_a_small_pool_is_counted_for_every_page(db):
    rated("Old", 1600)
    assert len(Leaderboard("duel")) == 1
    rated("New", 1700)
    assert [row.rank for row in Leaderboard("duel")[0:2]] == [1, 2]


def test_a_large_pool_keeps_its_counts_and_reads_its_rows_afresh(db, monkeypatch):
    monkeypatch.setattr("games.selectors.leaderboard.LARGE_POOL", 3)
    first, second, third = rated("First", 1600), rated("Second", 1550), rated("Third", 1500)
    assert len(Leaderboard("duel")) == 3
    Rating.objects.filter(pk=first.pk).update(shown=1620)
    Rating.objects.filter(pk=second.pk).update(shown=1560)
    rated("Late", 1400)
    board = Leaderboard("duel")
    assert len(board) == 3
    assert [row.rating for row in board[0:3]] == [first, second, third]
    assert [row.rank for row in board[0:3]] == [1, 2, 3]
    assert len(Leaderboard("teams")) == 0


@pytest.mark.parametrize(("large_pool", "gain"), [(1, "+10"), (2, "+20")])
def test_only_a_large_pool_keeps_its_biggest_gains_and_it_does_so_by_language(
    ann, client, client_of, monkeypatch, large_pool, gain
):
    monkeypatch.setattr("games.selectors.leaderboard.LARGE_POOL", large_pool)
    rated("First", 1600)
    Rating.objects.update(week_change=10)
    client.get("/leaderboard/")
    Rating.objects.update(week_change=20)
    assert cells(client.get("/leaderboard/"), ".climbers li") == [f"First {gain}"]
    User.objects.filter(pk=ann.pk).update(language="es")
    in_spanish = client_of(ann).get("/leaderboard/")
    assert cells(in_spanish, ".climbers li") == ["First +20"]
    assert cells(in_spanish, "main h1") != cells(client.get("/leaderboard/"), "main h1")


def test_a_profile_has_the_record_peak_and_head_to_head(ann, ben, cat, client_of):
    for winner, loser in [(ann, ben), (ann, ben), (cat, ann)]:
        beat(winner, loser)
    page = client_of(ben).get("/players/ann/")
    assert cells(page, ".facts div") == [
        "Won2",
        "Lost1",
        "Best streak2",
        "You against them0\N{EN DASH}2",
    ]
    assert "Highest rating 1538" in page.text


@pytest.mark.parametrize(
    ("query", "count"),
    [("", 3), ("won=yes", 2), ("won=no", 1), ("pool=unrated", 1), ("against=cat&won=yes", 0)],
)
def test_a_history_can_be_filtered(ann, ben, cat, client, query, count):
    beat(ann, ben), beat(ann, ben, pool=""), beat(cat, ann)
    assert len(cells(client.get(f"/players/Ann/?{query}"), ".history > li")) == count


def test_the_table_shows_what_is_at_stake(ann, ben, client_of):
    page = client_of(ann).get(seated(ann, ben, pool="duel").get_absolute_url())
    assert "+20 if you win, \N{MINUS SIGN}20" in page.text


ADMIN_LISTS = [
    f"/admin/{model}/"
    for model in (
        *(
            "accounts/user",
            "accounts/sanction",
            "accounts/appeal",
            "games/table",
            "moderation/case",
        ),
        *("games/rating", "games/ratingchange", "games/message", "moderation/moderationentry"),
    )
]


def test_more_players_and_games_cost_no_more_queries(ann, superuser, client_of):
    def grow(players):
        for _ in range(players):
            other = UserFactory(date_joined=timezone.now() - timedelta(days=99))
            say(code=beat(ann, other).code, player_id=other.pk, text="Hello")
            report_player(reporter=ann, subject=other)
            act(superuser, Verb.WARN, other, hours=0)
            lodge_appeal(sanction=other.sanctions.get(), text="Why?")

    def count(user, path):
        client = client_of(user)
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    pages = [(ann, path) for path in ("/leaderboard/", "/leaderboard/?page=me", "/players/Ann/")]
    pages += [(superuser, path) for path in ("/admin/", *ADMIN_LISTS)]
    grow(5)
    few = [count(*page) for page in pages]
    grow(12)
    assert [count(*page) for page in pages] == few


def test_the_demo_plays_real_games_on_an_empty_site_only(db, client):
    call_command("demo", games=6)
    assert all(user.is_demo and not user.has_usable_password() for user in User.objects.all())
    tables = Table.objects.all()
    assert [t.transcript.record(game_is_over=True).replay().winner for t in tables] == [
        table.winner for table in tables
    ]
    assert (len(tables), list(ledger_faults())) == (6, [])
    with pytest.raises(CommandError, match="empty"):
        call_command("demo")


@pytest.mark.parametrize(
    ("path", "part"), [("/leaderboard/", "Ann"), ("/players/Ben/", "against Ann")]
)
def test_htmx_gets_just_the_list_and_no_cache_confuses_the_two(ann, ben, client, path, part):
    beat(ann, ben)
    page, partial = client.get(path), client.get(path, headers={"HX-Request": "true"})
    assert part in partial.text
    assert partial.text in page.text
    assert "<h1" not in partial.text
    assert all("HX-Request" in response["Vary"] for response in (page, partial))


@pytest.mark.parametrize(("players", "is_cut"), [(50, False), (51, True)])
def test_a_search_that_is_cut_short_says_so(db, client, players, is_cut):
    for number in range(players):
        rated(f"same{number}", 1500)
    page = client.get("/leaderboard/?q=same")
    assert (len(cells(page)), "More names match" in page.text) == (50, is_cut)


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Kiritimati", 26), ("", 25), ("../etc", 25)])
def test_dates_are_in_the_readers_time_zone(ann, ben, client, zone, day):
    Table.objects.filter(pk=beat(ann, ben).pk).update(ended_at="2026-12-25T12:00Z")
    client.cookies["zone"] = zone
    assert f"{day} Dec 2026" in client.get("/players/Ann/").text
