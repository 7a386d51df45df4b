"""Calls to the database thread that arrive together make the trip together."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from channels.db import database_sync_to_async
from django import db
from django.db import connection, transaction

LARGEST_BATCH = 20
OUTAGES = (db.OperationalError, db.InterfaceError)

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
            errors = await database_sync_to_async(run_together)([work for work, _ in batch])
            for (_, outcome), error in zip(batch, errors, strict=True):
                if not outcome.done():
                    outcome.set_result(error)


def run_together(works: list[Callable[[], None]]) -> list[Exception | None]:
    """Run a batch, and return each call's error. On SQLite it waits for the disk once.

    On PostgreSQL each call commits by itself: two processes' batches would deadlock on their rows.
    """
    if len(works) == 1 or connection.vendor != "sqlite":
        return _in_turn(works)
    try:
        with transaction.atomic():
            errors = _in_turn(works)
            if isinstance(errors[-1], OUTAGES):
                # A full or failing disk can make SQLite undo the calls before that one too.
                raise errors[-1]
            if not connection.needs_rollback:
                return errors
    except db.Error as failure:
        return [failure] * len(works)
    # One call spoilt the transaction. A savepoint for each would cost every move two statements.
    return _in_turn(works)


def _in_turn(works: list[Callable[[], None]]) -> list[Exception | None]:
    """Once the database is out, the rest fail untried."""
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
