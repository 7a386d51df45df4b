"""Players on real sockets, who reconnect as a browser does and remember all that they saw."""

import asyncio
import json
import re
import time
from contextlib import suppress
from itertools import cycle
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.presenters.words import narrate, spoken
from games.rules import DRAW, SeatView, read_record
from tests.server import get, manage
from tests.tab import offered_moves

PING_AFTER_SECONDS, GIVE_UP_SECONDS, LONGEST_WAIT_SECONDS = 7, 6, 6
"""The same values as in static/js/line.js."""


def open_socket(url, code, session, query="", **options):
    return connect(
        f"{url.replace('http', 'ws', 1)}/ws/t/{code}/{query}",
        additional_headers={"Cookie": f"sessionid={session}"},
        proxy=None,
        ping_interval=None,
        open_timeout=GIVE_UP_SECONDS,
        close_timeout=1,
        **options,
    )


class LivePlayer:
    thinking_seconds, ping_after_seconds, first_retry_seconds = 0, PING_AFTER_SECONDS, 0.05

    def __init__(self, urls, code, session, seed, **options):
        """Each connection, and each reconnection, uses the next of `urls`."""
        self.code, self._session, self._options = code, session, options
        self._urls, self._rng = cycle(urls), Random(seed)
        self.version, self.status = 0, "playing"
        self.moved_at, self.heard_at, self._tries = {}, {}, 0
        """When this player moved, and when each version arrived, by version."""
        self.seen = {}
        """The description of the last move that this player was shown, by round and move."""

    async def play_out(self):
        while self.status == "playing":
            with suppress(OSError, WebSocketException):
                async with open_socket(
                    next(self._urls), self.code, self._session, "?counted", **self._options
                ) as socket:
                    await self._play_on(socket)
            if self.status == "playing":
                wait = min(self.first_retry_seconds * 1.5**self._tries, LONGEST_WAIT_SECONDS)
                self._tries += 1
                await asyncio.sleep(wait * self._rng.uniform(0.3, 1.3))

    async def _play_on(self, socket):
        answered = None
        while self.status == "playing":
            frame, self._tries = await self._next_frame(socket), 0
            if "data-version" not in frame:
                continue  # It is a count of frames, or only the page's header has changed.
            self._note(frame)
            if "is-yours" in frame and (answered != self.version or "be saved" in frame):
                answered, move = self.version, self._rng.choice(offered_moves(frame))
                await asyncio.sleep(self.thinking_seconds)
                self.moved_at.setdefault(answered, time.monotonic())
                await socket.send(json.dumps({"move": move, "version": answered}))

    async def _next_frame(self, socket):
        """Raises TimeoutError if the line is dead."""
        with suppress(TimeoutError):
            return await asyncio.wait_for(socket.recv(), self.ping_after_seconds)
        await socket.send(json.dumps({"ping": self.version}))
        return await asyncio.wait_for(socket.recv(), GIVE_UP_SECONDS)

    def _note(self, frame):
        version, self.status = re.search(
            r'data-version="(\d+)" data-status="(\w+)"', frame
        ).groups()
        assert int(version) >= self.version, "The table went back in time."
        self.version = int(version)
        self.heard_at.setdefault(self.version, time.monotonic())
        number, moves, said = re.search(
            r'data-position="(\d+)\.(\d+)"[^>]*>([^<]*)', frame
        ).groups()
        self.seen[int(number), int(moves)] = said


def live_players(urls, tables, **options):
    """A player for each seat. Given two `urls`, a table's players start on different servers."""
    return [
        LivePlayer(urls[seat:] + urls[:seat], code, session, 2 * number + seat, **options)
        for number, (code, sessions) in enumerate(tables)
        for seat, session in enumerate(sessions)
    ]


async def play_through(players, faults=(), *, seconds=400):
    """Play every game out. Each of `faults` is (steps, action): wait that many steps, then act."""

    async def cause_faults():
        for steps, action in faults:
            goal = sum(player.version for player in players) // 2 + steps
            while sum(player.version for player in players) // 2 < goal:
                assert any(player.status == "playing" for player in players), "It ended too soon."
                await asyncio.sleep(0.02)
            await asyncio.to_thread(action)

    async with asyncio.timeout(seconds), asyncio.TaskGroup() as tasks:
        for work in (cause_faults(), *(player.play_out() for player in players)):
            tasks.create_task(work)


def check_nothing_was_lost(url, players, **variables):
    check_games(url, players)
    assert f"({len(players)} checked)" in manage("check_ratings", **variables).stdout


def _commits(game, number, is_slow):
    """A round's deal and moves. With no pauses, a live game's forced moves join the move before."""
    *before_each_move, _ = game.positions(number)
    views = [SeatView.to_act(each) for each in before_each_move]
    return 1 + sum(is_slow or not (view.history and view.plays_itself) for view in views)


def check_games(url, players, *, is_slow=False):
    """Check what each player saw against the finished game's record. Return the games by code."""
    games, seating = {}, 2 if is_slow else 3
    for player in players:
        exported = get(f"{url}/t/{player.code}/record.json")
        game, names = read_record(exported.content).replay(), exported.json()["names"]
        games[player.code] = game
        assert exported.json()["result"]["outcome"] == "target"
        assert game.winner == exported.json()["result"]["winner"]
        # After seating, the version rises once for each commit, so none happened twice.
        steps = sum(_commits(game, number, is_slow) for number in range(1, len(game.rounds) + 1))
        assert player.version - steps == seating, (player.version, steps)
        assert len(player.seen) > min(20, steps / 3)
        for (number, moves), said in player.seen.items():
            if moves:
                round_ = game.rounds[number - 1]
                turn = round_.history[moves - 1]
                lines = [spoken(narrate(turn, round_.train, names, n)) for n in (None, turn.seat)]
                assert said.startswith((*lines, "You drew" if turn.move == DRAW else "\0")), said
    return games
