"""Long polling. It runs before Django, so a wait holds no thread."""

import asyncio
import json
import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs

from django.core.exceptions import DisallowedHost
from ninja.responses import NinjaJSONEncoder

from accounts.pages.limits import TooOftenError
from accounts.refusals import RefusedError
from api.routes.tables import LONGEST_WAIT
from api.waiters import BotWaiter, TableWaiter, Waiter
from games.models import Table

logger = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[dict[str, Any]]]

MOST_WAITING = 3000
UNWATCHED_SECONDS = 1
HEADERS = [
    (b"content-type", b"application/json; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]

_PENDING = "/api/v1/me/pending"
_TABLE = re.compile(r"/api/v1/tables/([a-z0-9]{1,32})")
_VERSION = re.compile("[0-9]{1,9}")


class Waiting:
    """ASGI middleware that answers the requests that wait. It leaves refusals to Django."""

    def __init__(self, pages: Callable[..., Awaitable[None]]) -> None:
        self._pages, self._waiting = pages, 0

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        if waiter := _waiter_for(scope):
            if await self._disconnects_during(_wait(waiter, scope["path"]), receive):
                return
            if answer := waiter.answer():
                body = json.dumps(answer.model_dump(), cls=NinjaJSONEncoder).encode()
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


def _waiter_for(scope: dict[str, Any]) -> Waiter | None:
    if scope["method"] != "GET":
        return None
    if table := _TABLE.fullmatch(scope["path"]):
        after = parse_qs(scope["query_string"].decode("latin-1")).get("after", [""])[-1]
        return TableWaiter(scope, table[1], after=int(after)) if _VERSION.fullmatch(after) else None
    return BotWaiter(scope) if scope["path"] == _PENDING else None


async def _wait(waiter: Waiter, path: str) -> None:
    try:
        await waiter.wait()
    except (DisallowedHost, RefusedError, TooOftenError, Table.DoesNotExist):
        pass
    except Exception as error:
        # The database is down. Pause, or the client would retry at once.
        logger.warning("%s could not be watched: %r", path, error)
        await asyncio.sleep(UNWATCHED_SECONDS)


async def _without_a_body() -> dict[str, Any]:
    return {"type": "http.request"}
