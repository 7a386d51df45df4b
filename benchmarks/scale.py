"""What players cost, on one process and on two. The estimates in docs/hosting.md rest on it."""

import asyncio
import gc
import time
from collections.abc import Sequence
from pathlib import Path

from redis import Redis

from benchmarks.contenders import cluster, fill, matador
from benchmarks.load import Part, measure
from benchmarks.players import fetch, keep_listening, open_socket, tabs_at
from benchmarks.report import percentile
from benchmarks.scenarios import Figures, Scenarios, timed
from tests.server import SeatedTable, Server

THINKING_SECONDS, PACED_SECONDS, FLAT_OUT_SECONDS = 3, 30, 8
IDLE_TABS, IDLE_SECONDS = 100, 20

scenarios = Scenarios()


async def at_a_human_pace(root: Path, sockets: int) -> Figures:
    """Time moves in games that all start at once. With `free_draw`, no first draw is automatic."""
    with matador(sockets // 2, root=root, free_draw=True) as (server, tables):
        async with tabs_at(server, tables) as tabs:
            run = await measure([server], tabs, seconds=PACED_SECONDS, wait=THINKING_SECONDS)
        megabytes = server.megabytes()
        server.kill()
    gc.collect()
    figures = {
        "moves a second": run.moves_a_second,
        "CPU ms a move": run.cpu_ms,
        "median ms": 1000 * percentile(run.delays, 50),
        "99th percentile ms": 1000 * percentile(run.delays, 99),
        "MB": megabytes,
    }
    return {f"{sockets:,} sockets: {name}": value for name, value in figures.items()}


@scenarios.add
async def thousand(root: Path) -> Figures:
    return await at_a_human_pace(root, 1000)


@scenarios.add
async def crowd(root: Path) -> Figures:
    return await at_a_human_pace(root, 2500)


async def cpu_ms(
    parts: Sequence[Part], tables: Sequence[SeatedTable], servers: Sequence[Server], wait: float
) -> list[float]:
    """The CPU that each of `parts` takes for a move, with each table's players on `servers`."""
    async with tabs_at(servers[0], tables, other=servers[-1]) as tabs:
        seconds = PACED_SECONDS if wait else FLAT_OUT_SECONDS
        return (await measure(parts, tabs, seconds=seconds, wait=wait)).cpu_ms_each


async def one_against_two(root: Path, pace: str, tables: int, wait: float) -> Figures:
    with matador(tables, root=root, free_draw=bool(wait)) as (server, seated):
        (alone,) = await cpu_ms([server], seated, [server], wait)
    with cluster(tables, root=root, free_draw=bool(wait)) as site:
        parts = [*site.servers, site.postgres, site.redis]
        *ours, postgres, redis = await cpu_ms(parts, site.tables, site.servers, wait)
    figures = {
        "one process on SQLite, CPU ms a move": alone,
        "two processes": sum(ours),
        "their ratio": sum(ours) / alone,
        "PostgreSQL's CPU ms": postgres,
        "Redis's CPU ms": redis,
    }
    return {f"{pace}: {name}": value for name, value in figures.items()}


@scenarios.add
async def two_flat_out(root: Path) -> Figures:
    return await one_against_two(root, "Flat out", 50, 0)


@scenarios.add
async def two_at_a_human_pace(root: Path) -> Figures:
    return await one_against_two(root, "1,000 sockets", 500, THINKING_SECONDS)


@scenarios.add
async def idle(root: Path) -> Figures:
    """Count the connections that Redis accepts while lobby tabs are open and nothing happens."""
    with cluster(0, root=root) as site, Redis.from_url(site.redis.url) as redis:
        tasks = []
        for number, session in enumerate(fill(site.servers[0], "players", IDLE_TABS)):
            port = site.servers[number % 2].port
            socket = await open_socket(port, "/ws/lobby/?counted", f"sessionid={session}")
            tasks.append(asyncio.create_task(keep_listening(socket, root / "static/js/site.js")))
        before, start = redis.info()["total_connections_received"], time.monotonic()
        for ended in (await asyncio.wait(tasks, timeout=IDLE_SECONDS))[0]:
            ended.result()
        after, seconds = redis.info(), time.monotonic() - start
        for task in tasks:
            task.cancel()
    return {
        f"{IDLE_TABS} idle lobby tabs: new Redis connections a second": (
            (after["total_connections_received"] - before) / seconds
        ),
        f"{IDLE_TABS} idle lobby tabs: open Redis connections": after["connected_clients"] - 1,
    }


@scenarios.add
async def online(root: Path) -> Figures:
    """Time the home page, which reads who is online, with made-up players of other processes."""
    figures: Figures = {}
    with cluster(0, root=root) as site, Redis.from_url(site.redis.url) as redis:
        for players in (10, 10_000, 100_000):
            leases = {f"{number} socket": time.time() + 600 for number in range(players)}
            redis.zadd("matador.presence.site", leases)
            loads = [(await timed(fetch(site.servers[0].port, "/")))[0] for _ in range(11)]
            figures[f"Home with {players:,} online, ms"] = 1000 * percentile(loads, 50)
    return figures


if __name__ == "__main__":
    scenarios.main(__doc__)
