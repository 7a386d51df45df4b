"""How requests for pages are let through to Django."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Receive = Callable[[], Awaitable[dict[str, Any]]]


class Pages:
    def __init__(self, django: Callable[..., Awaitable[None]]) -> None:
        self._django = django

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        await self._django(
            scope, _to_the_end(receive) if scope["method"] == "POST" else receive, send
        )


def _to_the_end(receive: Receive) -> Receive:
    """A `receive` that tells of no disconnection once the body is in.

    A second press drops the first one's connection, and Django would stop halfway: with the seat
    taken, say, and the session that holds it unsaved.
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
