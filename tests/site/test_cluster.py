"""PostgreSQL and Redis, with more than one process."""

import asyncio
import subprocess
import sys

import pytest
from redis import Redis
from websockets.exceptions import InvalidStatus

from tests.server import ROOT, Server, manage, plain_environment, seat_players, wait_for
from tests.site.live import check_nothing_was_lost, live_players, open_socket, play_through
from tests.site.remote import Remote

pytestmark = pytest.mark.slow


def test_the_service_and_socket_tests_pass_there_too(postgres, redis):
    environment = plain_environment(TEST_DATABASE_URL=postgres.url, TEST_REDIS_URL=redis.url)
    environment = {name: value for name, value in environment.items() if "PYTEST" not in name}
    names = "games/services games/consumers games/views/test_standings.py accounts moderation"
    suites = [f"tests/{name}" for name in names.split()]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *suites]
    result = subprocess.run(
        command, env=environment, cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout[-6000:]


async def test_a_game_is_played_across_two_processes(cluster):
    tables = seat_players(2, **cluster)
    with Server(**cluster) as one, Server(**cluster) as other:
        players = live_players([one.url, other.url], tables)
        await play_through(players)
        check_nothing_was_lost(one.url, players, **cluster)
        assert "Traceback" not in one.log + other.log
    # Each step was pushed, and not merely fetched after a ping.
    assert all(len(player.seen) > 0.9 * player.version for player in players)


def test_with_two_referees_each_bot_move_and_timeout_happens_once(cluster):
    with Server(**cluster) as one, Server(**cluster), Remote(one.url) as player:
        player.new_table(players=3, bots=2, level="club", clock=15, target=25)
        player.move()
        timed_out = int(player.wait_for_turn()[1])
        wait_for(lambda: int(player.look()[1]) > timed_out)
        assert player.play_out() == "finished"
        rounds = player.http.get(f"{player.path}record.json").json()["rounds"]
        assert int(player.look()[1]) == 2 + sum(len(r["moves"].split()) + 1 for r in rounds)
    stand_ins = "from games.models import Table; print(Table.objects.get().moves.count('!'))"
    assert manage("shell", "-v0", "-c", stand_ins, **cluster).stdout == "1\n"


def test_a_sqlite_site_is_carried_over_as_the_docs_say(alone, cluster, tmp_path):
    manage("demo", "--games", 5, **alone)
    with Server(**alone) as server, Remote(server.url) as player:
        player.sign_up("Ann").new_table(bots=1, rated="on")
        player.move()
        before, cookies = player.wait_for_turn(), player.http.cookies
    dump = tmp_path / "site.jsonl"
    skipped = ("-e", "contenttypes", "-e", "auth.permission")
    manage("dumpdata", "--natural-foreign", *skipped, "--format", "jsonl", "-o", dump, **alone)
    manage("migrate", **cluster)
    manage("loaddata", dump, **cluster)
    with Server(**cluster) as server, Remote(server.url, cookies=cookies) as moved:
        moved.path = player.path
        assert moved.wait_for_turn() == before
        assert moved.play_out() == "finished"
        assert (
            "Demo-"
            in moved.http.get("/leaderboard/?pool=solo").text + moved.http.get("/leaderboard/").text
        )
    manage("check_ratings", **cluster)


async def test_a_socket_leaves_no_subscription_and_with_redis_down_logs_one_line(cluster, redis):
    ((code, sessions),) = seat_players(1, **cluster)
    with Server(**cluster) as server, Redis.from_url(redis.url) as client:
        before = set(client.pubsub_channels())
        async with open_socket(server.url, code, sessions[0]) as socket:
            await socket.recv()
            assert set(client.pubsub_channels()) > before
            with Remote(server.url, cookies={"sessionid": sessions[0]}) as player:
                player.post("/accounts/logout/")
            await asyncio.wait_for(socket.wait_closed(), 20)
        wait_for(lambda: set(client.pubsub_channels()) <= before)
        redis.stop()
        for _ in range(5):
            with pytest.raises(InvalidStatus):
                await open_socket(server.url, code, sessions[1])
        assert server.log.count("A socket was refused") == 5, server.log
        assert len(server.log.splitlines()) < 80, server.log
