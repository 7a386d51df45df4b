"""Simulated visitors who keep an event's page open, and act as the measured commit's page does."""

import asyncio
import html
import random
import re
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from benchmarks.players import fetch, keep_listening, open_socket
from tests.server import Server

POLL_SECONDS, HOME_SECONDS = 3, 0.5

_SOCKET = re.compile(r'data-socket="([^"]+)" data-stamp="([^"]+)"')
_POLL = re.compile(r'<div id="live"[^>]* hx-get="([^"]+)"')


class Visitors:
    """`statuses` counts the answers to their requests."""

    def __init__(self, server: Server) -> None:
        self._script = server.cwd / "static/js/site.js"
        self.port, self.statuses = server.port, Counter[int]()
        self.saw_tables: set[str] = set()
        """The sessions whose open page has come to link to a table."""

    async def ask(self, path: str, session: str, **more: Any) -> str:
        answer = await fetch(self.port, path, f"sessionid={session}", **more)
        self.statuses[int(answer.split()[1])] += 1
        return answer.decode(errors="replace")

    @asynccontextmanager
    async def at(self, path: str, sessions: list[str]) -> AsyncIterator[None]:
        """Keep the page open for each session. They arrive one after another."""
        async with asyncio.TaskGroup() as group:
            tasks = []
            for session in sessions:
                page = await self.ask(path, session)
                if own := _SOCKET.search(page):
                    work = [self._listen(f"{own[1]}?counted&seen={own[2]}", session)]
                else:
                    work = [self._listen("/ws/inbox/?counted", session), self._poll(page, session)]
                tasks += map(group.create_task, work)
            yield
            for task in tasks:
                task.cancel()

    async def sit(self, code: str, session: str) -> None:
        await self.ask(f"/t/{code}/", session)
        await self.ask(f"/t/{code}/sit/", session, body=b"")

    async def reload_home(self, session: str) -> None:
        while True:
            await self.ask("/", session)
            await asyncio.sleep(HOME_SECONDS)

    async def _listen(self, path: str, session: str) -> None:
        socket = await open_socket(self.port, path, f"sessionid={session}")
        try:
            await keep_listening(socket, self._script, lambda frame: self._see(frame, session))
        finally:
            socket.transport.abort()

    async def _poll(self, page: str, session: str) -> None:
        address = _POLL.findall(page)[0]
        await asyncio.sleep(random.uniform(0, POLL_SECONDS))
        while True:
            answer = await self.ask(html.unescape(address), session, headers=["HX-Request: true"])
            self._see(answer, session)
            address = next(iter(_POLL.findall(answer)), address)
            await asyncio.sleep(POLL_SECONDS)

    def _see(self, update: str, session: str) -> None:
        if 'href="/t/' in update:
            self.saw_tables.add(session)
