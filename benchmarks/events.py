"""What clubs cost the site: a crowd at an event, pairing, a long history, and the largest pages."""

import asyncio
import json
import time
from http import HTTPStatus
from pathlib import Path
from statistics import median

from benchmarks.contenders import fill, matador
from benchmarks.event_tabs import Visitors
from benchmarks.players import fetch, playing
from benchmarks.scenarios import Figures, Scenarios, timed
from tests.server import SeatedTable, Server

ENTRIES, STAGES, PLAYERS, PAGES = 256, 15, 64, 128
IDLE_SECONDS, PLAY_SECONDS = 24, 40
PATIENCE_SECONDS = 90

scenarios = Scenarios()


async def post(server: Server, path: str, session: str) -> float:
    return (await timed(fetch(server.port, path, f"sessionid={session}", b""), b"302"))[0]


async def seated(visitors: Visitors, code: str, sessions: list[str]) -> list[SeatedTable]:
    """Wait until each match of the first stage has its table. Member N has `sessions[N]`."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            await asyncio.sleep(0.2)
            head, _, body = (await visitors.ask(f"/e/{code}/event.json", "")).partition("\r\n\r\n")
            matches = json.loads(body)["stages"][0] if " 200 " in head[:20] else []
            if matches and all(match["table"] for match in matches):
                break
    by_name = {f"member{number}": session for number, session in enumerate(sessions)}
    return [SeatedTable(one["table"], [by_name[side] for side in one["sides"]]) for one in matches]


@scenarios.add
async def crowd(root: Path) -> Figures:
    """An online event, whose players all go to their tables at once, and later all come back."""
    with matador(0, root=root) as (server, _):
        sessions, visitors = fill(server, "club", PAGES), Visitors(server)
        director, code = sessions[0], fill(server, "event", 0, STAGES, "online")
        for session in (entrants := sessions[1 : 1 + PLAYERS]):
            await post(server, f"/e/{code}/join/", session)
        async with visitors.at(f"/e/{code}/", sessions[1:]):
            await asyncio.sleep(5)
            used = server.cpu_seconds()
            await asyncio.sleep(IDLE_SECONDS)
            idle = (server.cpu_seconds() - used) / IDLE_SECONDS
            visitors.statuses.clear()
            home, start = asyncio.create_task(visitors.reload_home(director)), time.monotonic()
            await post(server, f"/e/{code}/pair/", director)
            tables = await seated(visitors, code, sessions)
            seating = time.monotonic() - start
            await asyncio.gather(
                *(visitors.sit(table.code, one) for table in tables for one in table.sessions)
            )
            async with playing(server, tables, 2) as tally:
                used = server.cpu_seconds()
                await asyncio.sleep(PLAY_SECONDS)
                busy = (server.cpu_seconds() - used) / PLAY_SECONDS
            await asyncio.gather(*(visitors.ask(f"/e/{code}/", one) for one in entrants))
            home.cancel()
    if not visitors.saw_tables.issuperset(sessions[1:]):
        raise RuntimeError("Some pages never showed the tables.")
    refused, asked = visitors.statuses[HTTPStatus.SERVICE_UNAVAILABLE], visitors.statuses.total()
    return {
        f"{PLAYERS} players and {PAGES} pages, before the start: % of a core": 100 * idle,
        f"The same: s to pair and seat {len(tables)} tables": seating,
        "The same, during play: % of a core": 100 * busy,
        "The same: worst ms for a move": 1000 * max(tally.delays),
        "The same: requests answered with 503": f"{refused} of {asked}",
    }


@scenarios.add
async def largest(root: Path) -> Figures:
    """The largest Swiss event is paired while ten other games go on."""
    with matador(10, root=root, free_draw=True, target=250) as (server, tables):
        (director,), code = fill(server, "club", 0), fill(server, "event", ENTRIES, STAGES)
        seconds, waits, sizes = [], [], []
        async with playing(server, tables, 0.5) as tally:
            for _ in range(STAGES):
                seen = len(tally.delays)
                seconds.append(await post(server, f"/e/{code}/pair/", director))
                await asyncio.sleep(0.2)
                waits += tally.delays[seen:]
                sizes.append(await kilobytes(server, f"/e/{code}/", director))
                await asyncio.to_thread(fill, server, "random_results", code)
        sizes.append(await kilobytes(server, f"/e/{code}/", director))
    return {
        f"Pairing {ENTRIES}, over {STAGES} stages: s": f"{min(seconds):.1f} to {max(seconds):.1f}",
        "The same: worst ms for another game's move": 1000 * max(waits),
        "The same: the director's page at its largest, KB": max(sizes),
    }


@scenarios.add
async def history(root: Path) -> Figures:
    """A club's page, as nights of 16 people and 4 stages pile up in one season."""
    figures: Figures = {}
    with matador(0, root=root) as (server, _):
        (director,), made = fill(server, "club", 0), 0
        for count in (3, 300):
            made += len(fill(server, "finished_events", count - made, 16, 4))
            cookie = f"sessionid={director}"
            views = [await timed(fetch(server.port, "/clubs/club/", cookie)) for _ in range(11)]
            figures[f"A club's page with {count} events: queries"] = fill(server, "club_queries")
            figures[f"The same, with {count}: median ms"] = 1000 * median(s for s, _ in views)
    return figures


@scenarios.add
async def players(root: Path) -> Figures:
    with matador(0, root=root) as (server, _):
        director = fill(server, "club", 500)[0]
        fill(server, "follows_of_the_director")
        return {"`/players/`, following 500: KB": await kilobytes(server, "/players/", director)}


async def kilobytes(server: Server, path: str, session: str) -> float:
    return len((await timed(fetch(server.port, path, f"sessionid={session}")))[1]) / 1000


if __name__ == "__main__":
    scenarios.main(__doc__)
