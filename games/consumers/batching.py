"""Calls to the database thread that arrive together make the trip together."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from channels.db import database_sync_to_async

LARGEST_BATCH = 20

Call = tuple[Callable[[], None], asyncio.Future[Exception | None]]


class Batcher:
    """A call never waits for company. Batches form only while the thread is busy anyway."""

    def __init__(self) -> None:
        self._waiting: list[Call] = []
        self._carrier: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], None]) -> None:
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((work, outcome))
        if self._carrier is None or self._carrier.done():
            self._carrier = asyncio.create_task(self._carry(), context=Context())
        if error := await outcome:
            raise error

    async def _carry(self) -> None:
        while batch := self._waiting[:LARGEST_BATCH]:
            del self._waiting[:LARGEST_BATCH]
            errors = await database_sync_to_async(_run_all)([work for work, _ in batch])
            for (_, outcome), error in zip(batch, errors, strict=True):
                if not outcome.done():
                    outcome.set_result(error)


def _run_all(works: list[Callable[[], None]]) -> list[Exception | None]:
    """Each commits, or fails, by itself."""
    errors: list[Exception | None] = []
    for work in works:
        try:
            work()
        except Exception as error:
            errors.append(error)
        else:
            errors.append(None)
    return errors
