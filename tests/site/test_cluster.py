"""PostgreSQL and Redis, with more than one process."""

import asyncio
import subprocess
import sys

import pytest
from redis import Redis

from tests.database import migrated_dump
from tests.server import ROOT, Server, manage, plain_environment, seat_players, wait_for
from tests.site.live import check_nothing_was_lost, live_players, open_socket, play_through
from tests.site.remote import Remote

pytestmark = pytest.mark.slow


DEPEND_ON_THE_DATABASE = {
    # Locks and races.
    "games/services/play/test_races.py": [],
    "games/services/play/test_slow_games.py": [],
    "games/services/play/test_turns.py": ["a_move_sent_twice_is_played_once"],
    "games/services/ratings/test_dodging.py": ["letting_a_rated_hand_run_out_is_a_strike"],
    "games/services/ratings/test_ledger.py": [
        "a_player_has_one_solo_game_at_a_time",
        "a_pairs_fourth_forfeit_in_a_day_pays_nothing_and_opens_a_report",
        "recent_change_drops_games_as_they_grow_old",
        "check_ratings_fails_on_any_difference_from_the_ledger",
    ],
    "games/services/referee/test_downtime.py": [],
    "games/services/referee/test_overload.py": [],
    "games/services/seating": [],
    "moderation": [],
    "clubs/test_knockouts.py": [],
    "clubs/test_online.py": [],
    "clubs/test_people.py": [],
    "clubs/test_repeating.py": [],
    "clubs/test_seasons.py": [],
    "clubs/test_sockets.py": [],
    "clubs/test_tiles.py": [],
    "notifications/test_mail.py": [],
    "notifications/test_push.py": [],
    # Constraints, ordering, text and names.
    "accounts/test_accounts.py": [],
    "accounts/test_relations.py": [],
    "accounts/test_safeguards.py": [
        "a_name_that_passes_for_another_is_refused",
        "log_in_is_refused_after_five_wrong_passwords",
        "deleting_anonymises_and_leaves_other_peoples_games_whole",
    ],
    "accounts/test_takeover.py": [
        "a_pasted_address_is_the_address",
        "a_renamed_player_gets_in_by_the_old_name_and_is_told",
        "a_released_name_is_held_for_thirty_days",
        "the_only_superuser_cannot_leave_the_site_with_none",
    ],
    "games/services/play/test_chat.py": [
        "any_script_is_kept_as_written",
        "a_line_sent_twice_at_once_is_said_once",
    ],
    "games/views/test_standings.py": [
        "equal_ratings_share_a_rank_and_provisional_players_follow",
        "every_page_agrees_with_a_plain_sort",
        "a_history_can_be_filtered",
        "a_search_that_is_cut_short_says_so",
    ],
    # Redis: the channel layer and presence.
    "games/consumers/test_crowds.py": [],
    "games/consumers/test_lobby.py": [],
    "games/consumers/test_quiet.py": [],
    "games/consumers/test_table.py": [
        "the_same_draw_from_two_tabs_draws_one_tile",
        "the_others_see_who_is_offline",
        "chat_arrives_live",
    ],
}
"""The tests to run again on PostgreSQL and Redis, by file or folder. An empty list means all."""


def test_what_depends_on_the_database_passes_there_too(postgres, redis):
    postgres.load(migrated_dump(), "test_postgres")
    environment = plain_environment(TEST_DATABASE_URL=postgres.url, TEST_REDIS_URL=redis.url)
    environment = {name: value for name, value in environment.items() if "PYTEST" not in name}
    suites = []
    for path, names in DEPEND_ON_THE_DATABASE.items():
        suites += [f"tests/{path}::test_{name}" for name in names] or [f"tests/{path}"]
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "--reuse-db",
        *suites,
    ]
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
    # Each step was pushed, and not merely found by the sweep.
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


def test_a_sqlite_site_is_carried_over_as_the_docs_say(alone, database, empty_cluster, tmp_path):
    cluster = empty_cluster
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


async def test_a_socket_leaves_no_subscription(cluster, redis):
    ((code, sessions),) = seat_players(1, **cluster)
    with Server(**cluster) as server, Redis.from_url(redis.url) as client:
        before = set(client.pubsub_channels())
        async with open_socket(server.url, code, sessions[0]) as socket:
            await socket.recv()
            wait_for(lambda: set(client.pubsub_channels()) > before)
            with Remote(server.url, cookies={"sessionid": sessions[0]}) as player:
                player.post("/accounts/logout/")
            await asyncio.wait_for(socket.wait_closed(), 20)
        wait_for(lambda: set(client.pubsub_channels()) <= before)


async def test_a_running_site_opens_no_connection_to_redis(cluster, redis):
    tables = seat_players(2, rules={"round_limit": 1}, **cluster)
    with Server(**cluster) as server, Redis.from_url(redis.url) as client:
        opened = client.info()["total_connections_received"]
        await play_through(live_players([server.url], tables))
        with Remote(server.url) as player:
            assert player.sign_up("Zoe").http.get("/").is_success
        assert client.info()["total_connections_received"] == opened


def test_what_was_deleted_from_the_cache_while_redis_hung_stays_deleted(cluster, redis):
    steps = f"""
import os, signal, time
from django.core.cache import cache
from realtime.outage import redis_outage
cache.set("kept", 1), cache.set("deleted", 2)
os.kill({redis.processes()[0].pid}, signal.SIGSTOP)
cache.get("kept"), cache.delete("deleted")
os.kill({redis.processes()[0].pid}, signal.SIGCONT)
while redis_outage.is_current:
    time.sleep(0.1)
print(cache.get("kept"), cache.get("deleted"))
"""
    assert manage("shell", "-v0", "-c", steps, **cluster).stdout == "1 None\n"


def test_presence_says_when_it_could_not_read_redis(cluster, redis):
    steps = f"""
import os, signal
from realtime.presence import presence
presence.members("site"), print(presence.may_lack_members)
os.kill({redis.processes()[0].pid}, signal.SIGSTOP)
presence.members("site"), print(presence.may_lack_members)
os.kill({redis.processes()[0].pid}, signal.SIGCONT)
"""
    assert manage("shell", "-v0", "-c", steps, **cluster).stdout == "False\nTrue\n"
