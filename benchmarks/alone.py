"""For a lone visitor: how long a quick match takes, and how soon a new site has puzzles."""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time
from statistics import median, quantiles

import httpx

from benchmarks.players import CSRF_TOKEN, open_socket
from benchmarks.report import percentile, print_table
from games.bots import greedy
from games.rules import SeatView
from puzzles.mining import mine
from tests.server import Server, wait_for

DECISION_SECONDS = 3
PREFERENCES = {"Neither preference": {}, "Both": {"fast_pace": "on", "auto_play": "on"}}
PUZZLES, STARTS = 300, 5


async def quick_match(server: Server, preferences: dict[str, str]) -> tuple[float, int]:
    """Play as a new guest. Return the seconds taken and the decisions made, counting Continue."""
    token = {"headers": {"X-CSRFToken": CSRF_TOKEN}, "cookies": {"csrftoken": CSRF_TOKEN}}
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, **token) as http:
        await http.post("/preferences/", data=preferences)
        start, decisions, seen = time.monotonic(), 0, 0
        path = (await http.post("/tables/practice/")).headers["Location"]
        await http.post(f"{path}sit/")
        cookie = f"sessionid={http.cookies['sessionid']}"
        async for frame in await open_socket(server.port, f"/ws{path}?narrow", cookie):
            version, status = re.findall(r'data-version="(\d+)" data-status="(\w+)"', frame)[0]
            if status == "finished":
                return time.monotonic() - start, decisions
            if int(version) > seen and ("is-yours" in frame or 'id="continue"' in frame):
                seen, decisions = int(version), decisions + 1
                await asyncio.sleep(DECISION_SECONDS)
                if moves := re.findall(r'name="move" value="([^"]+)"', frame):
                    await http.post(
                        f"{path}move/", data={"move": random.choice(moves), "version": seen}
                    )
                else:
                    await http.post(f"{path}continue/")
    raise ConnectionError("The server closed a socket in mid-game.")


async def matches(games: int) -> None:
    async def in_turn(number: int, preferences: dict[str, str]) -> tuple[float, int]:
        await asyncio.sleep(number / 2)
        return await quick_match(server, preferences)

    with tempfile.TemporaryDirectory() as directory, Server(MATADOR_DATA_DIR=directory) as server:
        groups = await asyncio.gather(
            *(asyncio.gather(*(in_turn(n, p) for n in range(games))) for p in PREFERENCES.values())
        )
    rows = []
    for name, group in zip(PREFERENCES, groups, strict=True):
        seconds, decisions = zip(*group, strict=True)
        rows.append(
            [name, median(decisions), *(f"{percentile(seconds, n):.0f}" for n in (50, 90, 100))]
        )
    print_table(["With", "Decisions", "Median s", "90th percentile s", "Longest s"], rows)


def first_puzzle() -> tuple[float, float]:
    """Seconds until `serve` answers on an empty directory, and then until it has a daily puzzle."""
    with tempfile.TemporaryDirectory() as directory:
        start = time.monotonic()
        with Server(MATADOR_DATA_DIR=directory, MATADOR_PUZZLE_STOCK="") as server:
            up = time.monotonic() - start
            wait_for(lambda: httpx.get(f"{server.url}/puzzles/daily/", trust_env=False).is_redirect)
            return up, time.monotonic() - start - up


def puzzles() -> None:
    starts, after = zip(*(first_puzzle() for _ in range(STARTS)), strict=True)
    used = time.process_time()
    found = mine(PUZZLES, seed=1)
    used = time.process_time() - used
    rng = random.Random(1)
    missed = sum(greedy(SeatView.to_act(f.record.replay()), rng) != f.solution for f in found)
    rows = [
        ["Seconds for a new site to answer", f"{min(starts):.1f} to {max(starts):.1f}"],
        ["And from then to its daily puzzle", f"{min(after):.1f} to {max(after):.1f}"],
        ["CPU s a puzzle", f"{used / PUZZLES:.2f}"],
        ["Greedy misses", f"{missed / PUZZLES:.0%}"],
        [
            "First ratings, by decile",
            json.dumps([round(q) for q in quantiles((f.rating for f in found), n=10)]),
        ],
    ]
    print_table(["What", "Measured"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("matches", "puzzles"))
    parser.add_argument("--games", type=int, default=40, help="With the preferences, and without.")
    options = parser.parse_args()
    if options.only != "puzzles":
        asyncio.run(matches(options.games))
    if options.only != "matches":
        puzzles()


if __name__ == "__main__":
    main()
