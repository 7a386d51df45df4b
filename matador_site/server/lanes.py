"""Lanes limit how many requests Django works on at once, since it gives each its own thread."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from matador_site.server.refusals import Reason, refusal_body

Receive = Callable[[], Awaitable[dict[str, Any]]]

PATIENCE_SECONDS = 8
RETRY_SECONDS = 5
ROOM_FOR_POLLS = 20
"""A table's page polls while its socket is down. A poll is refused once its lane holds this many
requests, so that a move never waits behind a crowd of polls."""

_DOWNLOAD = re.compile(r"/accounts/export/|/api/v1/players/[^/]+/games|/clubs/[^/]+/results\.xlsx")
_QUESTION = re.compile(r"/t/[^/]+/(hint|replay|review|retry)/|/analysis/.*|/learn/.+")
_FOR_ANYONE = (settings.STATIC_URL, "/healthz")
_FOR_PLAYERS = ("/t/", "/api/v1/tables", "/api/v1/me")


class Lane:
    """Lets `width` requests through at a time, and queues more for up to `patience` seconds."""

    def __init__(self, *, width: int, queue: int, patience: float = PATIENCE_SECONDS) -> None:
        self.capacity, self.patience = width + queue, patience
        self.places = asyncio.Semaphore(width)
        self.requests = 0


class Lanes:
    """Sorts requests into lanes, so that a rush of one kind does not hold up the other kinds."""

    def __init__(self, django: Callable[..., Awaitable[None]]) -> None:
        self._django = django
        # The requests that a game needs, all quick: its table, static files and the health check.
        self._play = Lane(width=3, queue=2000)
        # Forms that hash a password.
        self._passwords = Lane(width=3, queue=300, patience=60)
        # Requests that may wait for an analysis. They take turns, one for each worker.
        self._questions = Lane(width=2, queue=300, patience=60)
        # A download keeps its place for as long as its client takes to read it.
        self._downloads = Lane(width=4, queue=40, patience=60)
        self._others = Lane(width=2, queue=200)

    def _lane_for(self, scope: dict[str, Any]) -> tuple[Lane, int]:
        """A request's lane, and the number of requests in that lane at which it is refused."""
        path, headers, is_post = scope["path"], dict(scope["headers"]), scope["method"] == "POST"
        has_session = f"{settings.SESSION_COOKIE_NAME}=".encode() in headers.get(b"cookie", b"")
        is_players = has_session or b"authorization" in headers
        if _DOWNLOAD.fullmatch(path):
            lane = self._downloads
        elif is_post and path.startswith("/accounts/"):
            lane = self._passwords
        elif _QUESTION.fullmatch(path):
            lane = self._questions
        elif path.startswith("/t/") and not is_post and b"hx-request" in headers:
            return self._play, ROOM_FOR_POLLS
        elif path.startswith(_FOR_ANYONE) or (is_players and path.startswith(_FOR_PLAYERS)):
            lane = self._play
        else:
            lane = self._others
        return lane, lane.capacity

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        (lane, room), arrived_at = self._lane_for(scope), time.monotonic()
        if lane.requests < room:
            lane.requests += 1
            try:
                async with lane.places:
                    if time.monotonic() - arrived_at < lane.patience:
                        await self._django(scope, _ignoring_disconnect(receive), send)
                        return
            finally:
                lane.requests -= 1
        kind, body = refusal_body(
            Reason.BUSY, path=scope["path"], headers=dict(scope["headers"]), seconds=RETRY_SECONDS
        )
        headers = [(b"content-type", kind), (b"retry-after", b"%d" % RETRY_SECONDS)]
        if scope["method"] == "GET":
            headers.append((b"refresh", b"%d" % RETRY_SECONDS))
        await send({"type": "http.response.start", "status": 503, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _ignoring_disconnect(receive: Receive) -> Receive:
    """Wrap `receive` so that Django sees no disconnection once the whole body has arrived.

    Django would abandon the request, while its thread ran on outside any lane. Also, a double click
    drops the first connection, which could leave a guest seated but their session unsaved.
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
