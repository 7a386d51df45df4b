"""The cost of API clients waiting for a move, against idle sockets, and of streaming records."""

import asyncio
import time
from collections.abc import Sequence

import psutil

from benchmarks.contenders import allow_open_files, fill, matador
from benchmarks.crowds import finished_games, peak_megabytes
from benchmarks.players import Tally, fetch, tabs_at
from benchmarks.report import print_table
from benchmarks.scenarios import timed
from tests.server import SeatedTable, Server

CLIENTS, SECONDS = 500, 50
NEVER = 10**6
SLOW_READER_SECONDS = 10


async def waiting(server: Server, tables: Sequence[SeatedTable]) -> None:
    """Two API clients long-poll each table, asking again whenever a wait times out."""

    async def wait(code: str) -> None:
        while True:
            await timed(fetch(server.port, f"/api/v1/tables/{code}?after={NEVER}"))

    await asyncio.gather(*(wait(code) for code, sessions in tables for _ in sessions))


async def idle(server: Server, tables: Sequence[SeatedTable]) -> None:
    async with tabs_at(server, tables) as tabs:
        await asyncio.gather(*(tab.play(Tally(), NEVER) for tab in tabs))


async def cost_of_waiting() -> None:
    rows = []
    for name, clients in {"Waiting programs": waiting, "Idle sockets": idle}.items():
        with matador(CLIENTS // 2, free_draw=True) as (server, tables):
            await fetch(server.port, f"/api/v1/tables/{tables[0].code}")
            before, task = server.megabytes(), asyncio.create_task(clients(server, tables))
            await asyncio.sleep(10)
            used, threads = server.cpu_seconds(), psutil.Process(server.process.pid).num_threads()
            held = server.megabytes() - before
            for ended in (await asyncio.wait([task], timeout=SECONDS))[0]:
                ended.result()
            share = (server.cpu_seconds() - used) / SECONDS
            rows.append([name, f"{share:.1%}", f"{held:.1f}", threads])
            task.cancel()
            server.kill()
    print_table([f"{CLIENTS} of them", "Share of a core", "MB added", "Threads"], rows)


async def streams() -> None:
    """Measure the server's peak memory while it streams records to a client that starts late."""
    rows = []
    for games in (500, 5000):
        with matador(1) as (server, (table,)):
            await finished_games(server, table, games - 1)
            path = f"/api/v1/players/{fill(server, 'a_name')}/games"
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            writer.write(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n".encode())
            await asyncio.sleep(SLOW_READER_SECONDS)
            start, lines = time.monotonic(), (await reader.read()).count(b'"format"')
            rows.append([lines, f"{time.monotonic() - start:.1f}", f"{peak_megabytes(server):.1f}"])
    print_table(["Records", "Seconds to read", "The server's peak MB"], rows)


if __name__ == "__main__":
    allow_open_files()
    asyncio.run(cost_of_waiting())
    asyncio.run(streams())
