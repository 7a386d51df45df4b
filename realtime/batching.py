"""Calls to the database thread that arrive together make the trip together."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from channels.db import database_sync_to_async

LARGEST_BATCH = 20

Call = tuple[Callable[[], None], asyncio.Future[Exception | None]]


class Batcher:
    """Carries calls to the database thread. Batches form only while it is busy anyway.

    A batch mixes the calls of several people, so it runs in nobody's language, and a call that
    fails must leave the wording to its caller.
    """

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
    """Run a batch, in which each call commits, or fails, by itself."""
    errors: list[Exception | None] = []
    for work in works:
        try:
            work()
        except Exception as error:
            errors.append(error)
        else:
            errors.append(None)
    return errors
