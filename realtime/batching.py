"""Running calls on the database thread in batches, to save thread switches and disk writes."""

import asyncio
from collections.abc import Callable, Iterable, Sized
from contextlib import suppress
from contextvars import Context
from typing import TypeVar

from asgiref.sync import sync_to_async
from django import db
from django.db import connection, transaction

from realtime.handover import handover

LARGEST_BATCH = 20
CROWD, WORTHWHILE_BATCH, GATHER_SECONDS = 200, 6, 0.03
"""With a crowd of callers, a batch waits a moment to reach a worthwhile size. Its calls then share
a thread switch and a disk write, and find their code in the processor's cache."""
OUTAGES = (db.OperationalError, db.InterfaceError)

Call = tuple[Callable[[], None], asyncio.Future[Exception | None]]
T = TypeVar("T")


def in_batches(items: Iterable[T], size: int) -> list[list[T]]:
    """Cut the items into batches. The collection may change while the batches are in use."""
    listed = list(items)
    return [listed[start : start + size] for start in range(0, len(listed), size)]


class Batcher:
    """Runs calls on the database thread. Calls that arrive while it is busy form the next batch.

    A batch mixes several people's calls, so no user's language is active in it. A call must
    therefore leave its errors for the caller to translate.
    """

    def __init__(self, callers: Sized = ()) -> None:
        self._callers = callers
        self._waiting: list[Call] = []
        self._has_enough = asyncio.Event()
        self._runner: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], None]) -> None:
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((work, outcome))
        if len(self._waiting) >= WORTHWHILE_BATCH:
            self._has_enough.set()
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_batches(), context=Context())
        if error := await outcome:
            raise error

    async def _run_batches(self) -> None:
        while self._waiting:
            if len(self._callers) >= CROWD and len(self._waiting) < WORTHWHILE_BATCH:
                await self._gather()
            batch = self._waiting[:LARGEST_BATCH]
            del self._waiting[:LARGEST_BATCH]
            errors = await _run_on_database_thread([work for work, _ in batch])
            for (_, outcome), error in zip(batch, errors, strict=True):
                if not outcome.done():
                    outcome.set_result(error)

    async def _gather(self) -> None:
        self._has_enough.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(GATHER_SECONDS):
                await self._has_enough.wait()


@handover.held()
def run_together(works: list[Callable[[], None]]) -> list[Exception | None]:
    """Run a batch of calls, and return each call's error, or None where it succeeded.

    On SQLite they share a transaction, and so wait for the disk once. On PostgreSQL each call
    commits by itself, since two processes' batches could deadlock on each other's rows.
    """
    if connection.vendor != "sqlite":
        errors = _run_in_order(works)
        if isinstance(errors[-1], OUTAGES):
            connection.close_if_unusable_or_obsolete()
        return errors
    if len(works) == 1:
        return _run_in_order(works)
    try:
        with transaction.atomic():
            errors = _run_in_order(works)
            if isinstance(errors[-1], OUTAGES):
                # A full or failing disk can make SQLite undo the earlier calls too.
                raise errors[-1]
            if not connection.needs_rollback:
                return errors
    except db.Error as failure:
        return [failure] * len(works)
    # One call's error rolled the batch back, so rerun each alone. Savepoints would avoid this, but
    # would add two statements to every move.
    return _run_in_order(works)


# `database_sync_to_async` would take a connection from the pool, and test it, for every batch.
_run_on_database_thread = sync_to_async(run_together)


def _run_in_order(works: list[Callable[[], None]]) -> list[Exception | None]:
    """Run the calls and return their errors. After a database outage, the rest fail untried."""
    errors: list[Exception | None] = []
    for work in works:
        try:
            work()
        except OUTAGES as outage:
            return errors + [outage] * (len(works) - len(errors))
        except Exception as error:
            errors.append(error)
        else:
            errors.append(None)
    return errors
