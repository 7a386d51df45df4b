"""Fifty people ask at once, for a hint or on the analysis board. And what one answer costs."""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
from statistics import fmean

import httpx
import psutil

from benchmarks.contenders import RELEASED_COMMIT, checkout_of, fill, matador
from benchmarks.report import print_table
from games.bots import greedy, is_decision
from games.rules import DRAW, Book, Game, SeatView
from tests.server import ROOT, Server

PEOPLE = 50
TOKEN = "a" * 32
Question = Callable[[httpx.AsyncClient], Awaitable[bool | int]]


def hint(code: str, session: str) -> Question:
    headers = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}

    async def ask(client: httpx.AsyncClient) -> bool | int:
        response = await client.post(f"/t/{code}/hint/", headers=headers | {"HX-Request": "true"})
        return 'class="advice"' in response.text or response.status_code

    return ask


def position(book: Book, rng: Random) -> Question:
    """A question on the analysis board: one of seat 0's decisions, from a round of Greedy's."""
    rules, queries = book.rules(), []
    while not queries:
        game, moves = Game(rules).dealt(rng.sample(rules.set.tiles, len(rules.set.tiles))), []
        tiles = " ".join(map(str, game.round.hands[0]))
        start = {"book": str(book), "tiles": tiles, "first": game.round.leader}
        while not game.round.ended:
            view = SeatView.to_act(game)
            if view.seat == 0 and is_decision(view):
                queries.append(start | {"moves": " ".join(moves)})
            game = game.after(move := greedy(view, rng))
            is_own_draw = (view.seat, move) == (0, DRAW)
            moves.append(f"draw:{game.round.hands[0][-1]}" if is_own_draw else str(move))
    query = rng.choice(queries)

    async def ask(client: httpx.AsyncClient) -> bool | int:
        response = await client.get("/analysis/", params=query)
        return 'class="worth"' in response.text or response.status_code

    return ask


def cpu_seconds(server: Server) -> float:
    process = psutil.Process(server.process.pid)
    return sum(sum(one.cpu_times()[:2]) for one in (process, *process.children()))


async def at_once(server: Server, questions: list[Question], *, kills: bool) -> list[object]:
    """Ask every question at the same moment. With `kills`, kill the workers meanwhile."""
    async with httpx.AsyncClient(base_url=server.url, timeout=120, trust_env=False) as client:
        start = time.perf_counter()
        asking = [asyncio.ensure_future(question(client)) for question in questions]
        if kills:
            await asyncio.wait(asking, return_when=asyncio.FIRST_COMPLETED)
            for worker in psutil.Process(server.process.pid).children():
                with suppress(psutil.NoSuchProcess):
                    if "spawn_main" in " ".join(worker.cmdline()):
                        worker.kill()
        answers = Counter(await asyncio.gather(*asking))
        return [answers[True], answers[503], f"{time.perf_counter() - start:.1f}"]


async def one_by_one(server: Server, questions: list[Question]) -> list[str]:
    """The mean and the most CPU for an answer, in the server and its workers together."""
    costs = []
    async with httpx.AsyncClient(base_url=server.url, timeout=120, trust_env=False) as client:
        for question in questions:
            before = cpu_seconds(server)
            await question(client)
            costs.append(1000 * (cpu_seconds(server) - before))
    return [f"{fmean(costs):.0f}", f"{max(costs):.0f}"]


def row(name: str, server: Server, questions: list[Question]) -> list[object]:
    rush = asyncio.run(at_once(server, questions, kills=False))
    costs = asyncio.run(one_by_one(server, questions))
    killed = asyncio.run(at_once(server, questions, kills=True))
    return [name, *rush, killed[0], *costs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=RELEASED_COMMIT)
    options, rows, rng = parser.parse_args(), [], Random(1)
    with checkout_of(options.against) as earlier:
        for name, root in ((f"Hint, at {options.against}", earlier), ("Hint", ROOT)):
            with matador(0, root=root) as (server, _):
                games = fill(server, "leads_against_a_bot", PEOPLE)
                rows.append(row(name, server, [hint(*game) for game in games]))
    with matador(0) as (server, _):
        for book in Book:
            questions = [position(book, rng) for _ in range(PEOPLE)]
            rows.append(row(f"Board, {book}", server, questions))
    headings = ["Answered", "503", "Seconds for all", "Answered with workers killed"]
    print_table(["Question", *headings, "CPU ms an answer", "Most"], rows)


if __name__ == "__main__":
    main()
