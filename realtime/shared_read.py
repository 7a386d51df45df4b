"""A briefly cached database read, so that one query serves many sockets."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextvars import Context
from typing import Generic, TypeVar

from channels.db import database_sync_to_async

logger = logging.getLogger(__name__)

T = TypeVar("T")


class SharedRead(Generic[T]):
    def __init__(self, read: Callable[[], T], *, fresh_seconds: float) -> None:
        self._read = database_sync_to_async(read)
        self._fresh_seconds = fresh_seconds
        self._reading: asyncio.Task[None] | None = None
        self._value: T | None = None
        self._stale_at = 0.0

    async def get(self) -> T | None:
        """Return a fresh value, reading it if need be. If the read fails, return the old one."""
        if not (reading := self._refresh()).done():
            # Shielded, so that one socket's closing does not cancel the read for the others.
            await asyncio.shield(reading)
        return self._value

    def _refresh(self) -> asyncio.Task[None]:
        reading = self._reading
        if (
            reading is None
            or reading.get_loop() is not asyncio.get_running_loop()
            or (reading.done() and time.monotonic() >= self._stale_at)
        ):
            self._stale_at = time.monotonic() + self._fresh_seconds
            reading = self._reading = asyncio.create_task(self._read_and_store(), context=Context())
        return reading

    async def _read_and_store(self) -> None:
        try:
            self._value = await self._read()
        except Exception as error:
            logger.warning("A shared read failed: %r", error)
