"""What 80 players on two processes, with clocks of 15 s, lose when Redis or PostgreSQL fails."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from benchmarks.contenders import Cluster, cluster, fill
from benchmarks.players import fetch, silence_before_ping
from benchmarks.scenarios import Figures, Scenarios
from tests.site.live import LivePlayer, live_players

TABLES, CLOCK_SECONDS, THINKING_SECONDS = 40, 15, 2
WARM_UP_SECONDS, PAUSE_SECONDS, RESTART_SECONDS, AFTERWARDS_SECONDS = 8, 20, 2, 25
ARRIVING_SECONDS = 0.1

scenarios = Scenarios()


@asynccontextmanager
async def playing(site: Cluster) -> AsyncIterator[list[LivePlayer]]:
    """All the players connect at once. They ping and reconnect as the commit's page does."""
    players = live_players([server.url for server in site.servers], site.tables)
    for player in players:
        player.thinking_seconds, player.first_retry_seconds = THINKING_SECONDS, 1
        player.ping_after_seconds = silence_before_ping(site.servers[0].cwd / "static/js/line.js")
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play_out()) for player in players]
        yield players
        for task in tasks:
            task.cancel()


def longest_wait(players: list[LivePlayer]) -> float:
    """The longest time from a move to its arrival at the opponent, who may be waiting still."""
    waits, now = [], time.monotonic()
    for number, player in enumerate(players):
        heard = players[number ^ 1].heard_at
        for version, at in player.moved_at.items():
            waits.append(min([now, *(heard[later] for later in heard if later > version)]) - at)
    return max(waits)


async def through_a_pause(root: Path, name: str) -> Figures:
    with cluster(TABLES, root=root) as site:
        parts = {"Redis": site.redis, "PostgreSQL": site.postgres, "A process": site.servers[1]}
        fill(site.servers[0], "restart_clocks", CLOCK_SECONDS)
        async with playing(site) as players:
            await asyncio.sleep(WARM_UP_SECONDS)
            with parts[name].paused():
                await asyncio.sleep(PAUSE_SECONDS)
            await asyncio.sleep(AFTERWARDS_SECONDS)
            wait = longest_wait(players)
        lost = fill(site.servers[0], "clocks_lost")
    label = f"{name} paused for {PAUSE_SECONDS} s"
    return {f"{label}: turns lost": lost, f"{label}: the slowest move, s": wait}


@scenarios.add
async def redis_pause(root: Path) -> Figures:
    return await through_a_pause(root, "Redis")


@scenarios.add
async def postgres_pause(root: Path) -> Figures:
    return await through_a_pause(root, "PostgreSQL")


@scenarios.add
async def process_pause(root: Path) -> Figures:
    return await through_a_pause(root, "A process")


@scenarios.add
async def postgres_restart(root: Path) -> Figures:
    """The players arrive for their first moves just as PostgreSQL stops."""
    with cluster(TABLES, root=root) as site:
        # A busy site has full pools of connections, which all die together.
        loads = [fetch(each.port, "/") for each in site.servers for _ in range(50)]
        await asyncio.gather(*loads)
        fill(site.servers[0], "restart_clocks", CLOCK_SECONDS)
        async with playing(site) as players:
            await asyncio.sleep(ARRIVING_SECONDS)
            await asyncio.to_thread(site.postgres.stop)
            await asyncio.sleep(RESTART_SECONDS)
            await asyncio.to_thread(site.postgres.start)
            back_at = time.monotonic()
            await asyncio.sleep(2 * AFTERWARDS_SECONDS)
        last = max(min(player.heard_at.values(), default=time.monotonic()) for player in players)
        aborted = fill(site.servers[0], "aborted_games")
    label = f"PostgreSQL restarts in {RESTART_SECONDS} s as all connect"
    return {f"{label}: games aborted": aborted, f"{label}: all are in after, s": last - back_at}


if __name__ == "__main__":
    scenarios.main(__doc__)
