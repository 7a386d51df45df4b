"""Long polling for a table's next version. It runs before Django, so a wait holds no thread."""

import asyncio
import json
import logging
import re
from collections.abc import Awaitable, Callable
from functools import lru_cache
from io import BytesIO
from typing import Any
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from ninja.responses import NinjaJSONEncoder

from accounts.pages.limits import TooOftenError
from accounts.refusals import RefusedError
from api.callers import ANYONE
from api.routes.tables import LONGEST_WAIT, seen_by
from api.view import View
from games.models import Table
from games.selectors import TableState
from games.services import followers, table_group
from realtime.locale import language_in

logger = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[dict[str, Any]]]

MOST_WAITING = 3000
UNWATCHED_SECONDS = 1
HEADERS = [
    (b"content-type", b"application/json; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]

_TABLE = re.compile(r"/api/v1/tables/([a-z0-9]{1,32})")
_VERSION = re.compile("[0-9]{1,9}")


class Waiting:
    """ASGI middleware that answers a table's GET with `after`. It leaves refusals to Django."""

    def __init__(self, pages: Callable[..., Awaitable[None]]) -> None:
        self._pages, self._waiting = pages, 0

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        if scope["method"] == "GET" and (table := _TABLE.fullmatch(scope["path"])):
            after = parse_qs(scope["query_string"].decode("latin-1")).get("after", [""])[-1]
            if _VERSION.fullmatch(after):
                waiter = TableWaiter(scope, table[1])
                if await self._disconnects_during(waiter.until_past(int(after)), receive):
                    return
                if body := waiter.answer():
                    headers = [*HEADERS, (b"content-length", b"%d" % len(body))]
                    await send({"type": "http.response.start", "status": 200, "headers": headers})
                    await send({"type": "http.response.body", "body": body})
                    return
                receive = _without_a_body
        await self._pages(scope, receive, send)

    async def _disconnects_during(self, waiting: Awaitable[None], receive: Receive) -> bool:
        """Await `waiting`, up to a time limit. Returns whether the client disconnected first."""

        async def disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        self._waiting += 1
        seconds = LONGEST_WAIT.seconds if self._waiting <= MOST_WAITING else UNWATCHED_SECONDS
        tasks = [asyncio.ensure_future(disconnect()), asyncio.ensure_future(waiting)]
        try:
            done, _ = await asyncio.wait(
                tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            self._waiting -= 1
            for task in tasks:
                task.cancel()
        return tasks[0] in done


async def _without_a_body() -> dict[str, Any]:
    return {"type": "http.request"}


@lru_cache(1)
def _read_lock(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """A lock that allows one table read at a time, so that moves can use the database thread."""
    return asyncio.Lock()


class TableWaiter:
    """Watches a table for one request: reads it once, then follows its events, as a socket does."""

    state: TableState
    _player_id: int | None = None
    _has_state = False

    def __init__(self, scope: dict[str, Any], code: str) -> None:
        self._scope, self.code = scope, code

    async def until_past(self, version: int) -> None:
        try:
            await self._listen(version)
        except (DisallowedHost, RefusedError, TooOftenError, Table.DoesNotExist):
            pass
        except Exception as error:
            # The database is down. Pause, or the client would retry at once.
            logger.warning("Table %s could not be watched: %r", self.code, error)
            await asyncio.sleep(UNWATCHED_SECONDS)

    def answer(self) -> bytes | None:
        if not self._has_state:
            return None
        with translation.override(language_in(dict(self._scope["headers"]))):
            view = View.of(self.state, self._player_id)
        return json.dumps(view.model_dump(), cls=NinjaJSONEncoder).encode()

    async def _listen(self, after: int) -> None:
        layer, group = get_channel_layer(), table_group(self.code)
        channel = await layer.new_channel()
        # Join the group before reading the table, so that no change is missed in between.
        await layer.group_add(group, channel)
        try:
            async with _read_lock(asyncio.get_running_loop()):
                if (seen := await database_sync_to_async(self._read)()) is None:
                    return
            (self.state, self._player_id), self._has_state = seen, True
            followers.add(self)
            while self.state.facts.version <= after:
                state = (await layer.receive(channel)).get("state")
                if state and state.facts.progress > self.state.facts.progress:
                    self.state = state
        finally:
            followers.discard(self)
            await layer.group_discard(group, channel)

    def _read(self) -> tuple[TableState, int | None] | None:
        request = ASGIRequest(self._scope, BytesIO())
        request.get_host()
        for authenticate in ANYONE:
            if found := authenticate(request):
                request.auth = found  # type: ignore[attr-defined]
                return seen_by(request, self.code)
        return None
