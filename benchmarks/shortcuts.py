"""How much CPU each cache or other shortcut saves. A shortcut that saves under 5% should go.

Two servers share one core and do the same work, one with the shortcut and one without.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.contenders import allow_open_files, fill, matador, on_core
from benchmarks.crowds import finished_games, listeners, read_on
from benchmarks.load import TABLES, measure
from benchmarks.players import fetch, tabs_at
from benchmarks.report import print_table
from benchmarks.scenarios import timed
from tests.server import SeatedTable, Server

LOBBY_TABS, SPECTATORS = 200, 20


class Site(NamedTuple):
    """A data directory, of which each server gets a copy."""

    folder: str
    tables: list[SeatedTable]
    finished: SeatedTable
    waiting_room: str


Workload = Callable[[Server, Site, float], Awaitable[float]]
"""Loads a server for the given seconds, and returns the CPU time used per unit of work."""


async def moves(server: Server, site: Site, seconds: float) -> float:
    async with tabs_at(server, site.tables) as tabs:
        return (await measure([server], tabs, seconds=seconds)).cpu_ms


async def watched_moves(server: Server, site: Site, seconds: float) -> float:
    table = site.tables[0]
    async with (
        listeners(server, f"/ws/t/{table.code}/?narrow", [""] * SPECTATORS) as sockets,
        tabs_at(server, [table]) as tabs,
    ):
        readers = asyncio.gather(*map(read_on, sockets))
        cost = (await measure([server], tabs, seconds=seconds, wait=0.05)).cpu_ms
    await readers
    return cost


async def lobby(server: Server, site: Site, seconds: float) -> float:
    """A public table is opened each second."""
    async with listeners(server, "/ws/lobby/", [""] * LOBBY_TABS) as sockets:
        readers, used = asyncio.gather(*map(read_on, sockets)), server.cpu_seconds()
        for number in range(int(seconds)):
            host = f"sessionid={site.tables[number].sessions[0]}"
            await timed(fetch(server.port, "/tables/new/", host, b"public=on&clock=0"), b"302")
            await asyncio.sleep(1)
        cost = server.cpu_seconds() - used
    await readers
    return cost


async def page(path: str, server: Server, site: Site, seconds: float) -> float:
    path = path.format(room=site.waiting_room, finished=site.finished.code)
    load = partial(fetch, server.port, path, f"sessionid={site.finished.sessions[0]}")
    await timed(load())
    used, end, loads = server.cpu_seconds(), time.monotonic() + seconds, 0
    while time.monotonic() < end:
        await timed(load())
        loads += 1
    return (server.cpu_seconds() - used) / loads


async def download(server: Server, site: Site, seconds: float) -> float:
    used, cookie = server.cpu_seconds(), f"sessionid={site.finished.sessions[0]}"
    for _ in range(3):
        await timed(fetch(server.port, "/accounts/export/", cookie, b""))
    return server.cpu_seconds() - used


WORKLOADS: dict[str, tuple[Workload, str]] = {
    "A move": (
        moves,
        "draw_part gettext tile_names stencil_for jinja_regions _placements_by_tile"
        " _tables _store_move _send_text",
    ),
    "A move with 20 spectators": (watched_moves, "_send_text _spectators_screens"),
    "A changing lobby with 200 tabs": (lobby, "_row _region"),
    "A waiting room's page": (partial(page, "{room}"), "qr_code sprite"),
    "A finished game's page": (partial(page, "/t/{finished}/"), "_replayed"),
    "A download of 500 games": (download, "_move str"),
}
"""Each workload, and the names of the shortcuts that are meant to speed it up."""


async def prepared_site(folder: str) -> Site:
    with matador(TABLES + 1) as (server, (finished, *tables)):
        fill(server, "update_tables", {"public": True})
        await finished_games(server, finished, 499)
        cookie, review = f"sessionid={finished.sessions[0]}", f"/t/{finished.code}/review/"
        while b"<progress" in await fetch(server.port, review, cookie):  # noqa: ASYNC110
            await asyncio.sleep(0.5)
        answer = await fetch(server.port, "/tables/new/", cookie, b"clock=0")
        room = answer.decode().partition("Location: ")[2].split()[0]
        server.stop()
        shutil.copytree(server.environment["MATADOR_DATA_DIR"], folder, dirs_exist_ok=True)
    return Site(folder, tables, finished, room)


@contextmanager
def server_without(shortcut: str, site: Site) -> Iterator[Server]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="matador-shortcut-"))
        shutil.copytree(site.folder, folder, dirs_exist_ok=True)
        command = [sys.executable, "-m", "benchmarks.without", shortcut, "{port}"]
        variables = {"MATADOR_DATA_DIR": folder, "MATADOR_PACE": 0}
        yield (server := stack.enter_context(Server(command, **variables)))
        if server.stop():
            raise RuntimeError(server.log)


async def saving(work: str, shortcut: str, site: Site, seconds: float) -> float:
    """The share of the CPU that a shortcut saves."""
    start = partial(server_without, site=site)
    with on_core(0), start("nothing") as ours, start(shortcut) as plain, on_core(-1):
        runs = (WORKLOADS[work][0](server, site, seconds) for server in (ours, plain))
        with_it, without_it = await asyncio.gather(*runs)
    return 1 - with_it / without_it


async def run(options: argparse.Namespace) -> None:
    cases = [(work, name) for work, (_, names) in WORKLOADS.items() for name in names.split()]
    rows = []
    with tempfile.TemporaryDirectory(prefix="matador-shortcuts-") as folder:
        site = await prepared_site(folder)
        for work, name in tqdm([c for c in cases if not options.only or c[1] in options.only]):
            saved = [
                await saving(work, name, site, options.seconds) for _ in range(options.repeats)
            ]
            rows.append([f"`{name}`", work, f"{median(saved):.1%}"])
            tqdm.write(f"{name}: {saved}", file=sys.stderr)
    print_table(["Shortcut", "Work", "CPU saved"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", metavar="SHORTCUT")
    parser.add_argument("--seconds", type=float, default=6)
    parser.add_argument("--repeats", type=int, default=3)
    allow_open_files()
    asyncio.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
