"""Crowds, long histories and clients that misbehave.

Every server is a throwaway on loopback, with its memory capped.
"""

import asyncio
import json
import resource
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.contenders import fill, matador
from benchmarks.players import (
    Tally,
    fetch,
    keep_listening,
    open_socket,
    playing,
    silence_before_ping,
    tabs_at,
)
from benchmarks.scenarios import Figures, Scenarios, timed
from tests.server import SeatedTable, Server

MEMORY_CAP = 2 * 2**30
PATIENCE_SECONDS = 60
QUIET_SECONDS = 5
BRISK_SECONDS = 0.1
NORMAL_PAGE_SECONDS = 0.25

scenarios = Scenarios()


@contextmanager
def site(root: Path, tables: int, target: int = 250) -> Iterator[tuple[Server, list[SeatedTable]]]:
    with matador(tables, root=root, free_draw=True, target=target) as (server, seated):
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        try:
            yield server, seated
        finally:
            server.kill()


@asynccontextmanager
async def listeners(
    server: Server, path: str, cookies: list[str]
) -> AsyncIterator[list[ClientConnection]]:
    """Open a socket for each cookie, and yield those that the server accepts."""
    sockets = []
    for cookie in cookies:
        sockets.append(socket := await open_socket(server.port, path, cookie))
        if "toast" in str(await socket.recv()):
            sockets.pop().transport.abort()
    try:
        yield sockets
    finally:
        for socket in sockets:
            socket.transport.abort()


async def read_on(socket: ClientConnection) -> None:
    with suppress(WebSocketException):
        async for _ in socket:
            pass


async def finished_games(server: Server, table: SeatedTable, count: int) -> list[str]:
    async with tabs_at(server, [table]) as tabs:
        await asyncio.gather(*(tab.play(Tally(), 0) for tab in tabs))
    return list(fill(server, "copies_of_the_finished_game", count))


def peak_megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@scenarios.add
async def lobby(root: Path) -> Figures:
    """The CPU cost of idle lobby tabs, which ping as often as the measured commit's page does."""

    async def idle(socket: ClientConnection, offset: float) -> None:
        await asyncio.sleep(offset)
        await keep_listening(socket, root / "static/js/site.js")

    ping_seconds = silence_before_ping(root / "static/js/site.js")
    with site(root, 40) as (server, _):
        fill(server, "update_tables", {"public": True})
        cookies = [f"sessionid={session}" for session in fill(server, "players", 1000)]
        async with listeners(server, "/ws/lobby/?counted", cookies) as sockets:
            tasks = [
                asyncio.create_task(idle(socket, ping_seconds * number / len(sockets)))
                for number, socket in enumerate(sockets)
            ]
            await asyncio.sleep(2 * ping_seconds)
            used, seconds = server.cpu_seconds(), 15
            await asyncio.sleep(seconds)
            share = (server.cpu_seconds() - used) / seconds
            for task in tasks:
                task.cancel()
    return {"1,000 idle lobby tabs: % of a core": 100 * share}


@scenarios.add
async def spectators(root: Path) -> Figures:
    with site(root, 1) as (server, (table,)):
        path, mine = f"/t/{table.code}/", [f"sessionid={session}" for session in table.sessions]
        async with listeners(server, f"/ws{path}?narrow", [""] * 200) as sockets:
            readers = [asyncio.create_task(read_on(socket)) for socket in sockets]
            async with playing(server, [table], 2 * BRISK_SECONDS) as tally:
                used = server.cpu_seconds()
                await asyncio.sleep(15)
                move = (server.cpu_seconds() - used) / tally.moves
            await asyncio.sleep(1)
            used, lines = server.cpu_seconds(), 10  # As many as two players may say at once.
            for number in range(lines):
                say = fetch(server.port, f"{path}say/", mine[number % 2], b"text=Line+%d" % number)
                await timed(say, b"302")
                await asyncio.sleep(BRISK_SECONDS)
            line = (server.cpu_seconds() - used) / lines
        await asyncio.gather(*readers)
    return {
        "A move with 200 spectators: CPU ms": 1000 * move,
        "The same: median ms to the opponent": 1000 * median(tally.delays),
        "A chat line with 200 spectators: CPU ms": 1000 * line,
    }


@scenarios.add
async def pairing(root: Path) -> Figures:
    with site(root, 1) as (server, tables):
        cookies = [f"sessionid={session}" for session in fill(server, "players", 200)]
        async with (
            listeners(server, "/ws/inbox/", cookies),
            playing(server, tables, BRISK_SECONDS) as tally,
        ):
            await asyncio.to_thread(fill, server, "seeks")
            await asyncio.sleep(16)
        if left := fill(server, "seekers_left"):
            raise RuntimeError(f"{left} were not paired.")
    return {"Pairing 200 seekers: worst ms for another game's move": 1000 * max(tally.delays)}


@scenarios.add
async def download(root: Path) -> Figures:
    with site(root, 1, target=100) as (server, (table,)):
        await finished_games(server, table, 1999)
        cookie = f"sessionid={table.sessions[0]}"
        seconds, answer = await timed(fetch(server.port, "/accounts/export/", cookie, b""))
    if answer.count(json.dumps("matador/1").encode()) != 1999 + 1:
        raise RuntimeError("The download is not whole.")
    return {"Data download, 2,000 games: s": seconds}


@scenarios.add
async def case(root: Path) -> Figures:
    with site(root, 1) as (server, _):
        page, session = fill(server, "case", 5000)
        seconds, answer = await timed(fetch(server.port, page, f"sessionid={session}"))
    return {"A case with 5,000 chat lines: s": seconds, "The same: KB": len(answer) / 1024}


@scenarios.add
async def review(root: Path) -> Figures:
    with site(root, 1, target=100) as (server, (table,)):
        fill(server, "reviews", await finished_games(server, table, 50))
        page, cookie = f"/t/{table.code}/review/", f"sessionid={table.sessions[0]}"
        start, label = time.monotonic(), "One review behind 50 others: s"
        await timed(fetch(server.port, page, cookie, b""), b"302")
        while b"<progress" in (await timed(fetch(server.port, page, cookie)))[1]:
            if time.monotonic() - start > PATIENCE_SECONDS:
                return {label: f"over {PATIENCE_SECONDS}"}
            await asyncio.sleep(1)
        return {label: time.monotonic() - start}


@scenarios.add
async def overload(root: Path) -> Figures:
    """Players reload their tables at twice the rate that the server can answer."""
    with site(root, 50) as (server, tables):
        fill(server, "update_tables", {"clock": 15})

        async def ask(number: int) -> bool:
            code, sessions = tables[number % len(tables)]
            with suppress(OSError, RuntimeError, IndexError):
                async with asyncio.timeout(30):
                    await timed(fetch(server.port, f"/t/{code}/", f"sessionid={sessions[0]}"))
                return True
            return False

        async with playing(server, tables, 3) as tally:
            start, sample = time.monotonic(), 300
            for number in range(0, sample, 3):
                await asyncio.gather(*(ask(number + more) for more in range(3)))
            rate, start, asked = 2 * sample / (time.monotonic() - start), time.monotonic(), []
            for number in range(int(30 * rate)):
                await asyncio.sleep(start + number / rate - time.monotonic())
                asked.append(asyncio.create_task(ask(number)))
            end = slow_at = time.monotonic()
            while (
                now := time.monotonic()
            ) - slow_at < QUIET_SECONDS and now - end < PATIENCE_SECONDS:
                if not await ask(0) or time.monotonic() - now > NORMAL_PAGE_SECONDS:
                    slow_at = time.monotonic()
                await asyncio.sleep(NORMAL_PAGE_SECONDS)
            lost = await asyncio.to_thread(fill, server, "clocks_lost")
        await asyncio.gather(*asked)
    return {
        "30 s at twice capacity: s until pages are normal": (
            slow_at - end if now - slow_at >= QUIET_SECONDS else f"over {PATIENCE_SECONDS}"
        ),
        "The same: worst s for a move": max(tally.delays),
        "The same: clocks of 15 s lost": lost,
        "The same: players cut off, of 100": tally.cut_off,
    }


@scenarios.add
async def uploads(root: Path) -> Figures:
    figures: Figures = {}
    part = b'--edge\r\nContent-Disposition: form-data; name="record"; filename="a.json"\r\n\r\n'
    for name, content in {
        "100 MB": b"a" * 10**8,
        "1.9 MB of blank lines": b"\n" * 1_900_000,
    }.items():
        with site(root, 1) as (server, tables):
            async with playing(server, tables, BRISK_SECONDS) as tally:
                with suppress(ConnectionError):
                    await fetch(server.port, "/check/", body=part + content + b"\r\n--edge--\r\n")
                await asyncio.sleep(2)
            figures[f"An upload of {name}: worst ms for a move"] = 1000 * max(tally.delays)
            figures[f"An upload of {name}: peak MB"] = peak_megabytes(server)
    return figures


@scenarios.add
async def sockets(root: Path) -> Figures:
    with site(root, 1) as (server, tables):
        async with listeners(server, f"/ws/t/{tables[0].code}/", [""] * 2000) as accepted:
            readers = [asyncio.create_task(read_on(socket)) for socket in accepted]
            async with playing(server, tables, 1) as tally:
                await asyncio.sleep(15)
        await asyncio.gather(*readers)
    return {
        "2,000 sockets at one table: accepted": len(accepted),
        "The same: median ms for a move": 1000 * median(tally.delays),
    }


@scenarios.add
async def drips(root: Path) -> Figures:
    with site(root, 1) as (server, _):
        streams = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(200)]
        for byte in b"GET / HTTP/1.1\r\nX-Slow: aaaaaaa":
            for reader, writer in streams:
                if not reader.exception() and not writer.is_closing():
                    writer.write(bytes([byte]))
            await asyncio.sleep(1)
        still_open = sum(not writer.is_closing() for _, writer in streams)
        for _, writer in streams:
            writer.close()
    return {"200 requests that drip a byte a second: open after 30 s": still_open}


@scenarios.add
async def page_loads(root: Path) -> Figures:
    with site(root, 1) as (server, tables):
        async with playing(server, tables, BRISK_SECONDS) as tally:
            loads = asyncio.gather(*(timed(fetch(server.port, "/")) for _ in range(200)))
            threads = 0
            while not loads.done():
                threads = max(threads, psutil.Process(server.process.pid).num_threads())
                await asyncio.sleep(0.05)
            await loads
    return {
        "200 page loads at once: most threads": threads,
        "The same: worst ms for a move": 1000 * max(tally.delays),
    }


if __name__ == "__main__":
    scenarios.main(__doc__)
