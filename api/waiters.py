"""What a long poll waits for: a table's next version, or anything that a bot must answer."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.core.handlers.asgi import ASGIRequest
from ninja import Schema

from accounts.refusals import RefusedError
from api.callers import ANYONE, bot_account
from api.errors import Refusal
from api.routes.me import tables_of_bot
from api.routes.tables import seen_by
from api.schemas import Pending
from api.view import View
from games.selectors import TableState
from games.services import bot_group, followers, table_group

T = TypeVar("T")


@dataclass(eq=False)
class _Follower:
    """One table that a request watches. A sweep sends it any event that it has missed."""

    code: str
    state: TableState


@lru_cache(1)
def _read_lock(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """A lock that allows one read at a time, so that moves can use the database thread."""
    return asyncio.Lock()


class Waiter(ABC):
    """Watches tables for one request: reads them once, then follows their events, like a socket."""

    def __init__(self, scope: dict[str, Any]) -> None:
        self._request = ASGIRequest(scope, BytesIO())
        self._tables: dict[str, _Follower] = {}

    @abstractmethod
    async def wait(self) -> None:
        """Return once there is news. Raises what Django would, if the request is to be refused."""

    @abstractmethod
    def answer(self) -> Schema | None:
        """The answer as things now stand, or None if nothing has been read."""

    def _authenticate(self) -> None:
        self._request.get_host()
        found = next(filter(None, (authenticate(self._request) for authenticate in ANYONE)), None)
        if found is None:
            raise RefusedError(Refusal.BAD_TOKEN)
        self._request.auth = found  # type: ignore[attr-defined]

    async def _read(self, read: Callable[[], T]) -> T:
        async with _read_lock(asyncio.get_running_loop()):
            found: T = await database_sync_to_async(read)()
            return found

    @asynccontextmanager
    async def _listening(self, group: str) -> AsyncIterator[None]:
        """Join a group. Do this before reading its tables, so that no change is missed between."""
        layer = get_channel_layer()
        self._channel = await layer.new_channel()
        await layer.group_add(group, self._channel)
        try:
            yield
        finally:
            followers.difference_update(self._tables.values())
            await layer.group_discard(group, self._channel)

    def _follow(self, states: list[TableState]) -> None:
        followers.difference_update(self._tables.values())
        self._tables = {state.facts.code: _Follower(state.facts.code, state) for state in states}
        followers.update(self._tables.values())

    async def _next_change(self) -> TableState:
        """Wait for a table to change, and keep its new state if it is one that is followed."""
        state: TableState | None = None
        while state is None:
            state = (await get_channel_layer().receive(self._channel)).get("state")
        known = self._tables.get(state.facts.code)
        if known and state.facts.progress > known.state.facts.progress:
            known.state = state
        return state


class TableWaiter(Waiter):
    def __init__(self, scope: dict[str, Any], code: str, *, after: int) -> None:
        super().__init__(scope)
        self._code, self._after = code, after

    async def wait(self) -> None:
        def read() -> tuple[TableState, int | None]:
            self._authenticate()
            return seen_by(self._request, self._code)

        async with self._listening(table_group(self._code)):
            state, self._player_id = await self._read(read)
            self._follow([state])
            while self._tables[self._code].state.facts.version <= self._after:
                await self._next_change()

    def answer(self) -> View | None:
        table = self._tables.get(self._code)
        return View.of(table.state, self._player_id) if table else None


class BotWaiter(Waiter):
    _pending: Pending | None = None

    async def wait(self) -> None:
        await self._read(self._authenticate)
        bot = bot_account(self._request)
        async with self._listening(bot_group(bot.pk)):
            self._follow(await self._read(lambda: tables_of_bot(bot)))
            while True:
                self._pending = Pending.of([each.state for each in self._tables.values()], bot.pk)
                if self._pending.challenges or self._pending.turns:
                    return
                # Only the database knows whether a new table is from someone whom the bot blocks,
                # and a read also shows that the bot is at a table that has just dealt.
                was_dealt = {c for c, each in self._tables.items() if each.state.facts.is_under_way}
                if (await self._next_change()).facts.code not in was_dealt:
                    self._follow(await self._read(lambda: tables_of_bot(bot)))

    def answer(self) -> Pending | None:
        return self._pending
