"""Plays real games over loopback sockets, and compares with boardgame.io in the same run.

All the players run in this process, so on two cores they use one and the server the other.
"""

import argparse
import asyncio
import gc
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple, Protocol

from tqdm import tqdm

from benchmarks.contenders import (
    RELEASED_COMMIT,
    allow_open_files,
    boardgame_io,
    checkout_of,
    matador,
    on_core,
)
from benchmarks.players import PeerTab, Tab, Tally, open_socket, tabs_at
from benchmarks.report import print_table
from tests.server import ROOT

TABLES = 50
ENGLISH = ("en", "en")
FINISHED_GAMES, MEMORY_STEP = 1000, 200
PEER_FILES, PEER_MEMORY, OURS = (
    "boardgame.io, flat files",
    "boardgame.io, nothing stored",
    "Matador",
)


class Part(Protocol):
    def cpu_seconds(self) -> float: ...


class Measured(NamedTuple):
    moves_a_second: float
    cpu_ms_each: list[float]
    frame_bytes: float
    delays: list[float]

    @property
    def cpu_ms(self) -> float:
        return sum(self.cpu_ms_each)


async def measure(
    parts: Sequence[Part], tabs: Sequence[Tab | PeerTab], *, seconds: float, wait: float = 0
) -> Measured:
    """Play for `seconds`, or only until the first game ends, so that no table is measured idle."""
    tally = Tally()
    tasks = [asyncio.create_task(tab.play(tally, wait)) for tab in tabs]
    gc.disable()
    start, before = time.monotonic(), [part.cpu_seconds() for part in parts]
    ended, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    elapsed = time.monotonic() - start
    used = [part.cpu_seconds() - was for part, was in zip(parts, before, strict=True)]
    gc.enable()
    result = Measured(
        tally.moves / elapsed,
        [1000 * each / tally.moves for each in used],
        tally.size / tally.frames,
        tally.delays,
    )
    for task in tasks:
        task.cancel()
    for task in ended:
        task.result()
    await asyncio.gather(*tasks, return_exceptions=True)
    return result


async def ours_flat_out(seconds: float, root: Path = ROOT, fsync: str = "on") -> Measured:
    with matador(TABLES, root=root, settings={"MATADOR_FSYNC": fsync}) as (server, tables):
        async with tabs_at(server, tables) as tabs:
            return await measure([server], tabs, seconds=seconds)


async def peer_flat_out(seconds: float, *, flat_files: bool) -> Measured:
    with boardgame_io(flat_files=flat_files) as server:
        tabs = []
        for number in range(2 * TABLES):
            tabs.append(
                PeerTab(await open_socket(server.port, PeerTab.PATH), f"m{number // 2}", number % 2)
            )
            await tabs[-1].join()
        return await measure([server], tabs, seconds=seconds)


async def throughput(options: argparse.Namespace) -> None:
    with checkout_of(options.against) as root:
        await against_the_peer(options, root)


async def against_the_peer(options: argparse.Namespace, earlier: Path) -> None:
    seconds = options.seconds
    servers = {
        OURS: lambda: ours_flat_out(seconds),
        options.against: lambda: ours_flat_out(seconds, earlier),
        PEER_FILES: lambda: peer_flat_out(seconds, flat_files=True),
        PEER_MEMORY: lambda: peer_flat_out(seconds, flat_files=False),
    }
    runs: dict[str, list[Measured]] = {name: [] for name in servers}
    for name in tqdm(list(servers) * options.repeats, desc="Flat out"):
        runs[name].append(await servers[name]())
    speeds = {name: [run.moves_a_second for run in measured] for name, measured in runs.items()}
    rows = [
        [
            name,
            f"{median(speeds[name]):.0f} ({min(speeds[name]):.0f} to {max(speeds[name]):.0f})",
            f"{median(speeds[OURS]) / median(speeds[name]):.2f}",
            f"{median(run.cpu_ms for run in measured):.2f}",
            f"{median(run.frame_bytes for run in measured):.0f}",
        ]
        for name, measured in runs.items()
    ]
    print_table(
        ["Server", "Moves a second", "Matador's ratio", "CPU ms a move", "Bytes a frame"], rows
    )


async def side_by_side(
    options: argparse.Namespace, name: str, *, root: Path = ROOT, speaking: Sequence[str] = ENGLISH
) -> None:
    """Compare CPU per move with another server. Both share one core, so noise affects both."""
    pairs = []
    for _ in tqdm(range(options.repeats), desc="Side by side"):
        with on_core(0), matador(TABLES) as ours, matador(TABLES, root=root) as other, on_core(-1):
            async with tabs_at(*ours, speaking) as own_tabs, tabs_at(*other) as their_tabs:
                runs = await asyncio.gather(
                    measure([ours[0]], own_tabs, seconds=options.seconds),
                    measure([other[0]], their_tabs, seconds=options.seconds),
                )
        pairs.append([run.cpu_ms for run in runs])
    rows = [[f"{own:.2f}", f"{theirs:.2f}", f"{own / theirs:.2f}"] for own, theirs in pairs]
    print_table(["CPU ms a move", name, "Ratio"], rows)


async def cpu(options: argparse.Namespace) -> None:
    with checkout_of(options.against) as root:
        await side_by_side(options, options.against, root=root)


async def languages(options: argparse.Namespace) -> None:
    """Measure the extra CPU when a table's players use two languages, and so share no rendering."""
    await side_by_side(options, "Both in English", speaking=("en", "es"))


async def memory(options: argparse.Namespace) -> None:
    """Measure the memory of an idle socket, and the server's growth over many short games."""
    with matador(FINISHED_GAMES, target=25) as (server, tables):
        async with tabs_at(server, tables[:TABLES]):
            before = server.megabytes()
            async with tabs_at(server, tables[TABLES : TABLES + 500]) as tabs:
                idle = 1024 * (server.megabytes() - before) / len(tabs)
        rows = [["An idle socket", f"{idle:.1f} KB"]]
        for done in tqdm(range(TABLES, FINISHED_GAMES + 1, TABLES), desc="Whole games"):
            async with tabs_at(server, tables[done - TABLES : done]) as tabs:
                await asyncio.gather(*(tab.play(Tally(), 0) for tab in tabs))
            if done % MEMORY_STEP == 0:
                rows.append([f"The server after {done} games", f"{server.megabytes():.1f} MB"])
    print_table(["What", "Resident memory"], rows)


def main() -> None:
    parts = {part.__name__: part for part in (throughput, cpu, languages, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--against", default=RELEASED_COMMIT, metavar="COMMIT")
    options = parser.parse_args()
    allow_open_files()
    for name in options.only:
        asyncio.run(parts[name](options))


if __name__ == "__main__":
    main()
