"""Nothing that a player has seen is lost, whatever is killed."""

from random import Random

import httpx
import pytest

from tests.database import put_migrated_database
from tests.server import Server, get, seat_players, wait_for
from tests.site.kills import break_each_part, kill_over_and_over
from tests.site.live import check_nothing_was_lost, live_players, play_through
from tests.site.remote import Remote

pytestmark = pytest.mark.slow


def faults(times, action, *, most_steps):
    rng = Random(7)
    return [(rng.randint(20, most_steps), action) for _ in range(times)]


async def test_a_hundred_kills_during_live_games_slow_games_an_event_and_mail(tmp_path):
    put_migrated_database(tmp_path / "data")
    counts = await kill_over_and_over(tmp_path, kills=100, seed=7)
    assert counts["kills"] == counts["mails promised"] == 100
    for kind in ("live", "slow", "event"):
        assert counts[f"faults during {kind} games"] >= 50, counts


async def test_each_part_of_a_cluster_is_killed_and_paused_during_an_event(
    tmp_path, cluster, postgres, redis
):
    counts = await break_each_part(tmp_path, postgres, redis, seed=7)
    assert counts["mails promised"] == counts["faults during live games"] == 6
    assert counts["faults during event games"] >= 4, counts


async def test_play_goes_on_while_redis_hangs(cluster, redis):
    tables = seat_players(2, rules={"round_limit": 1}, **cluster)
    with Server(**cluster) as one, Server(**cluster) as other, redis.paused():
        players = live_players([one.url, other.url], tables)
        await play_through(players, seconds=120)
        assert [player.status for player in players] == ["finished"] * 4
        assert get(f"{one.url}/healthz").json()["channel_layer"] is False
        assert one.log.count("Redis is not answering") == 1, one.log
        assert "Traceback" not in one.log + other.log


@pytest.mark.parametrize(("name", "check"), [("redis", "channel_layer"), ("postgres", "database")])
async def test_restarting(cluster, request, name, check):
    backend, tables = request.getfixturevalue(name), seat_players(6, **cluster)
    with Server(**cluster) as one, Server(**cluster) as other:

        def health():
            return httpx.get(f"{one.url}/healthz", trust_env=False, timeout=30)

        def restart():
            backend.stop()
            answer = health()
            backend.start()
            assert (answer.status_code, answer.json()[check]) == (503, False)
            wait_for(lambda: health().is_success)

        players = live_players([one.url, other.url], tables)
        await play_through(players, faults(2, restart, most_steps=60))
        check_nothing_was_lost(one.url, players, **cluster)


def test_with_postgresql_down_every_page_says_so(empty_cluster, postgres):
    # This is also the test in which `serve` itself migrates an empty PostgreSQL.
    with Server(**empty_cluster) as server, Remote(server.url) as player:
        player.sign_up("Zoe")
        postgres.stop()
        answers = [player.http.get(path, timeout=60) for path in ("/", "/rules/")]
        answers.append(httpx.get(server.url, trust_env=False, timeout=60))
        postgres.start()
    assert [(a.status_code, "cannot reach its saved data" in a.text) for a in answers] == [
        (503, True)
    ] * 3


def test_with_postgresql_hung_a_page_says_so_and_then_the_site_comes_back(cluster, postgres):
    with Server(**cluster) as server, Remote(server.url) as player:
        player.sign_up("Zoe")
        with postgres.paused():
            answer = player.http.get("/", timeout=60)
        assert (answer.status_code, "cannot reach its saved data" in answer.text) == (503, True)
        wait_for(lambda: player.http.get("/").is_success)
