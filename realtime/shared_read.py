"""A read that many sockets want, and that one query can answer for all of them."""

import asyncio
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from channels.db import database_sync_to_async

T = TypeVar("T")


class SharedRead(Generic[T]):
    def __init__(self, read: Callable[[], T], *, fresh_seconds: float) -> None:
        self._read = database_sync_to_async(read)
        self._fresh_seconds = fresh_seconds
        self._latest: asyncio.Future[T] | None = None
        self._stale_at = 0.0

    async def get(self) -> T:
        latest = self._latest
        if (
            latest is None
            or latest.get_loop() is not asyncio.get_running_loop()
            or (latest.done() and time.monotonic() >= self._stale_at)
        ):
            self._stale_at = time.monotonic() + self._fresh_seconds
            latest = self._latest = asyncio.ensure_future(self._read())
        if latest.done():
            return latest.result()
        # Shielded, so that one socket's closing does not cancel the read for the others.
        return await asyncio.shield(latest)
