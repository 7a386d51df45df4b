"""Simulated players for the load benchmarks: one acts as our page does, one as boardgame.io's."""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from tests.server import SeatedTable, Server

TICK_SECONDS = 0.25
"""The same value as in static/js/line.js."""

CSRF_TOKEN = "x" * 32
UPLOAD = "multipart/form-data; boundary=edge"

_STATE = re.compile(r'data-version="(\d+)" data-status="(\w+)"')
_MOVES_IN_ROUND = re.compile(r'data-position="\d+\.(\d+)"')
_MOVE = re.compile(r'<button name="move" value="([^"]+)"')


@dataclass
class Tally:
    moves: int = 0
    frames: int = 0
    size: int = 0
    cut_off: int = 0
    delays: list[float] = field(default_factory=list)


@dataclass
class Shared:
    """State shared by the two tabs at a table, to time a move from one to the other."""

    sent: tuple[int, int, float] = (-1, 0, 0.0)
    """The seat, the version and the time of the last move."""


@cache
def silence_before_ping(script: Path) -> float:
    """The seconds of silence after which a page pings, as the measured commit's script has it."""
    found = re.search(r"(?:PING_AFTER_MS =|pingAfterMs:) (\d+)", script.read_text())
    return int(found[1]) / 1000 if found else silence_before_ping(script.with_name("line.js"))


async def keep_listening(
    socket: ClientConnection, script: Path, see: Callable[[str], object] = len
) -> None:
    """Act as a page that only listens: pass each frame to `see`, and ping after a silence."""
    while True:
        try:
            see(str(await asyncio.wait_for(socket.recv(), silence_before_ping(script))))
        except TimeoutError:
            await socket.send('{"ping": 0}')


async def open_socket(port: int, path: str, cookie: str = "") -> ClientConnection:
    headers = {"Cookie": cookie} if cookie else {}
    return await connect(
        f"ws://127.0.0.1:{port}{path}",
        additional_headers=headers,
        compression=None,
        ping_interval=None,
        proxy=None,
        open_timeout=60,
    )


async def fetch(
    port: int,
    path: str,
    cookie: str = "",
    body: bytes | None = None,
    *,
    headers: Sequence[str] = (),
) -> bytes:
    """Return a raw HTTP response, far more cheaply than a library. `body` is posted as a form."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    head = [
        f"{'GET' if body is None else 'POST'} {path} HTTP/1.1",
        f"Host: 127.0.0.1:{port}",
        f"Cookie: csrftoken={CSRF_TOKEN}; {cookie}",
        f"X-CSRFToken: {CSRF_TOKEN}",
        "Connection: close",
        f"Content-Length: {len(body or b'')}",
        *headers,
    ]
    if body is not None:
        is_upload = body.startswith(b"--")
        head.append(f"Content-Type: {UPLOAD if is_upload else 'application/x-www-form-urlencoded'}")
    try:
        writer.write("\r\n".join([*head, "", ""]).encode() + (body or b""))
        return await reader.read()
    finally:
        writer.transport.abort()


class Tab:
    """Plays a random legal move, on average `wait` seconds after its turn comes."""

    def __init__(self, socket: ClientConnection, seat: int, table: Shared, root: Path) -> None:
        self._ping_after = silence_before_ping(root / "static/js/line.js")
        self.socket, self._seat, self._table = socket, seat, table
        self._version, self._position, self._heard_at = 0, 0, time.monotonic()

    @property
    def unanswered_since(self) -> float | None:
        seat, version, sent_at = self._table.sent
        return sent_at if (seat, version) == (1 - self._seat, self._version) else None

    async def play(self, tally: Tally, wait: float) -> None:
        async with asyncio.TaskGroup() as tasks:
            pinging = tasks.create_task(self._keep_pinging())
            async for frame in self.socket:
                self._heard_at = now = time.monotonic()
                if frame[:1].isdigit():
                    continue
                version, status = _STATE.findall(str(frame))[0]
                if int(version) <= self._version:
                    continue
                is_first, self._version = not self._version, int(version)
                if not is_first:
                    self._count(str(frame), tally, now)
                if status != "playing":
                    break
                if "is-yours" in str(frame):
                    delay = wait * (random.random() if is_first else random.uniform(0.5, 1.5))
                    tasks.create_task(self._move(_MOVE.findall(str(frame)), delay))
            else:
                raise ConnectionError("The server closed a socket in mid-game.")
            pinging.cancel()

    def _count(self, frame: str, tally: Tally, now: float) -> None:
        tally.frames += 1
        tally.size += len(frame.encode())
        # A frame can bring several moves, if some were forced.
        position = int(_MOVES_IN_ROUND.findall(frame)[0])
        tally.moves += max(position - self._position, 0) * (self._seat == 0)
        self._position = position
        seat, version, sent_at = self._table.sent
        if seat == 1 - self._seat and version + 1 == self._version:
            tally.delays.append(now - sent_at)

    async def _move(self, moves: list[str], delay: float) -> None:
        if delay:
            await asyncio.sleep(delay)
        self._table.sent = (self._seat, self._version, time.monotonic())
        await self.socket.send(json.dumps({"move": random.choice(moves), "version": self._version}))

    async def _keep_pinging(self) -> None:
        while True:
            await asyncio.sleep(
                self._heard_at
                + self._ping_after
                + random.uniform(0, TICK_SECONDS)
                - time.monotonic()
            )
            if time.monotonic() - self._heard_at >= self._ping_after:
                self._heard_at = time.monotonic()
                await self.socket.send(json.dumps({"ping": self._version, "shows": "narrow"}))


@asynccontextmanager
async def tabs_at(
    server: Server,
    tables: Sequence[SeatedTable],
    languages: Sequence[str] = ("en", "en"),
    other: Server | None = None,
) -> AsyncIterator[list[Tab]]:
    """Open a tab for each seat. Given an `other` server, each table's second player uses that."""
    tabs, ports = [], [server.port, (other or server).port]
    for code, sessions in tables:
        shared = Shared()
        for seat, session in enumerate(sessions):
            cookie = f"sessionid={session}; django_language={languages[seat]}"
            socket = await open_socket(ports[seat], f"/ws/t/{code}/?counted&narrow", cookie)
            tabs.append(Tab(socket, seat, shared, server.cwd))
    try:
        yield tabs
    finally:
        for tab in tabs:
            tab.socket.transport.abort()


@asynccontextmanager
async def playing(
    server: Server, tables: Sequence[SeatedTable], wait: float
) -> AsyncIterator[Tally]:
    """Keep games going at these tables during the `with` block, and yield their tally."""
    tally = Tally()
    async with tabs_at(server, tables) as tabs:
        tasks = [asyncio.create_task(tab.play(tally, wait)) for tab in tabs]
        yield tally
        now = time.monotonic()
        tally.delays += [now - at for tab in tabs if (at := tab.unanswered_since)]
        for task in tasks:
            task.cancel()
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        tally.cut_off = sum(isinstance(end, Exception) for end in ends)


class PeerTab:
    """Speaks boardgame.io's Socket.IO protocol, as its own client does."""

    PATH = "/socket.io/?EIO=4&transport=websocket"

    def __init__(self, socket: ClientConnection, match: str, seat: int) -> None:
        self.socket, self._match, self._seat = socket, match, str(seat)
        self._state: dict[str, Any] = {}

    async def join(self) -> None:
        await self.socket.recv()
        await self.socket.send("40/matador,")
        await self.socket.recv()
        await self._emit("sync", self._match, self._seat, None, 2)
        while not self._state:
            await self._read()

    async def play(self, tally: Tally, wait: float) -> None:
        while not self._state["ctx"].get("gameover"):
            if self._state["ctx"]["currentPlayer"] == self._seat:
                way = random.choice(self._state["G"]["legal"] or [None])
                payload = {"type": "move", "args": [way], "playerID": self._seat}
                action = {"type": "MAKE_MOVE", "payload": payload}
                await self._emit("update", action, self._state["_stateID"], self._match, self._seat)
            while not (size := await self._read()):
                pass
            tally.frames += 1
            tally.size += size
            tally.moves += self._seat == "0"

    async def _read(self) -> int:
        """Read a message. Return its size if it carried a game state, or else 0."""
        text = str(await self.socket.recv())
        if text == "2":
            await self.socket.send("3")
        if not text.startswith("42/matador,"):
            return 0
        event, _match, value, *_ = json.loads(text.partition(",")[2])
        if event not in {"sync", "update"}:
            return 0
        self._state = value["state"] if event == "sync" else value
        return len(text)

    async def _emit(self, *message: object) -> None:
        await self.socket.send("42/matador," + json.dumps(message))
