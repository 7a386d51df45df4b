"""How requests for pages are let through to Django, which gives each a thread of its own."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from matador_site.turning_away import Reason, worded

Receive = Callable[[], Awaitable[dict[str, Any]]]

PATIENCE_SECONDS = 8
RETRY_SECONDS = 5


class Lane:
    """A few requests at a time, and a queue that empties within seconds of a rush."""

    def __init__(self, *, width: int, queue: int, patience: float = PATIENCE_SECONDS) -> None:
        self.room, self.places, self.patience = width + queue, asyncio.Semaphore(width), patience


class Pages:
    """Each kind of request has its own lane, so that a rush of one kind holds up no other."""

    def __init__(self, django: Callable[..., Awaitable[None]]) -> None:
        self._django = django
        self._lanes = {
            "tables": Lane(width=3, queue=1000),
            "polls": Lane(width=1, queue=100),
            "hints": Lane(width=2, queue=20),
            "log-ins": Lane(width=2, queue=150, patience=60),
            "accounts": Lane(width=2, queue=150, patience=60),
            "api": Lane(width=2, queue=1000),
            # These two wait for a slow reader.
            "records": Lane(width=2, queue=20),
            "downloads": Lane(width=2, queue=20, patience=60),
            "health": Lane(width=2, queue=20),
            "files": Lane(width=2, queue=1500),
            "others": Lane(width=2, queue=200),
        }

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        lane, arrived_at = self._lanes[_kind(scope)], time.monotonic()
        if lane.room:
            lane.room -= 1
            try:
                async with lane.places:
                    if time.monotonic() - arrived_at < lane.patience:
                        await self._django(scope, _to_the_end(receive), send)
                        return
            finally:
                lane.room += 1
        kind, body = worded(
            Reason.BUSY, path=scope["path"], headers=dict(scope["headers"]), seconds=RETRY_SECONDS
        )
        headers = [(b"content-type", kind), (b"retry-after", b"%d" % RETRY_SECONDS)]
        if scope["method"] == "GET":
            headers.append((b"refresh", b"%d" % RETRY_SECONDS))
        await send({"type": "http.response.start", "status": 503, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _kind(scope: dict[str, Any]) -> str:
    """A request's lane. Hints wait for a bot, health for the database, and accounts for mail."""
    path, headers, is_post = scope["path"], dict(scope["headers"]), scope["method"] == "POST"
    at_table = path.startswith("/t/")
    has_session = f"{settings.SESSION_COOKIE_NAME}=".encode() in headers.get(b"cookie", b"")
    kinds = {
        "files": path.startswith(settings.STATIC_URL),
        "health": path.startswith("/healthz"),
        "records": path.startswith("/api/v1/players/") and path.endswith("/games"),
        "api": path.startswith("/api/"),
        "downloads": path == "/accounts/export/",
        "hints": at_table and path.endswith("/hint/"),
        "polls": at_table and not is_post and b"hx-request" in headers,
        "tables": at_table and has_session,
        "log-ins": is_post and path.startswith("/accounts/log"),
        "accounts": is_post and path.startswith("/accounts/"),
    }
    return next((kind for kind, fits in kinds.items() if fits), "others")


def _to_the_end(receive: Receive) -> Receive:
    """A `receive` that tells of no disconnection once the body is in.

    Django would stop halfway, though its thread ran on outside any lane. And a second press drops
    the first one's connection: its seat would be taken, say, and the session that holds it unsaved.
    """
    is_whole = False

    async def next_message() -> dict[str, Any]:
        nonlocal is_whole
        if is_whole:
            await asyncio.Event().wait()
        message = await receive()
        is_whole = not message.get("more_body")
        return message

    return next_message
