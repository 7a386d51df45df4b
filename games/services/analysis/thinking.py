"""Worker pools, with limited backlogs, that compute bots' moves, analyses and game reviews.

They use processes, because a busy thread would hold the GIL and stall the event loop.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from datetime import timedelta
from multiprocessing import get_context
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar

from accounts.refusals import RefusedError
from games.bots import Level, choose_move
from games.bots.worker import start_worker
from games.refusals import Refusal
from games.rules import Move, SeatView

logger = logging.getLogger(__name__)

T = TypeVar("T")

INSTANT_LEVELS = (Level.BEGINNER, Level.CASUAL)
"""Levels that do no search. Choosing their move costs less than sending it to a worker would."""
THINK_TIMEOUT = timedelta(seconds=3)
RATED_THINK_TIMEOUT = timedelta(minutes=1)
ANSWER_TIMEOUT = timedelta(seconds=20)
TRIES = 3
"""How many times work is handed to a pool whose worker dies before it answers."""


class BusyError(Exception):
    pass


class Workers:
    """A pool of processes. It starts on first use, and restarts if a process dies."""

    def __init__(self, *, processes: int, backlog: int, niceness: int) -> None:
        self._processes, self._niceness = processes, niceness
        self._places = BoundedSemaphore(backlog)
        self._lock = Lock()
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """Do `work` for the event loop. Raises BusyError if the backlog is full."""
        for _ in range(TRIES - 1):
            with suppress(BrokenExecutor):
                return await self._run_once(work, *args)
        return await self._run_once(work, *args)

    def wait_for(self, work: Callable[..., T], *args: Any) -> T:
        """Do `work` for a request's thread. Its lane keeps such work few, so it needs no place."""
        for _ in range(TRIES):
            with suppress(BrokenExecutor):
                return self._submit(work, *args).result(ANSWER_TIMEOUT.total_seconds())
        raise BusyError

    async def _run_once(self, work: Callable[..., T], *args: Any) -> T:
        if not self._places.acquire(blocking=False):
            raise BusyError
        try:
            future = self._submit(work, *args)
        except BaseException:
            self._places.release()
            raise
        future.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(future)

    def _submit(self, work: Callable[..., T], *args: Any) -> Future[T]:
        with self._lock:
            if self._pool is not None:
                with suppress(BrokenExecutor):
                    return self._pool.submit(work, *args)
            self._pool = ProcessPoolExecutor(
                self._processes, get_context("spawn"), start_worker, (self._niceness,)
            )
            return self._pool.submit(work, *args)


bots = Workers(processes=2, backlog=32, niceness=5)
reviewers = Workers(processes=1, backlog=4, niceness=19)


def ask(work: Callable[..., T], *args: Any) -> T:
    """Have a worker answer a person's question, such as `analyse`. Call this from a view."""
    try:
        return bots.wait_for(work, *args)
    except (BusyError, TimeoutError) as error:
        logger.warning("A worker gave no answer: %s", type(error).__name__)
        raise RefusedError(Refusal.BOTS_BUSY) from error


async def think(
    level: Level, view: SeatView, *, code: str, seed: int, waits: bool = False
) -> Move | None:
    """A bot's move, or None if the pool is full, broken or too slow. `waits` allows more time."""
    try:
        async with asyncio.timeout(
            (RATED_THINK_TIMEOUT if waits else THINK_TIMEOUT).total_seconds()
        ):
            return await bots.run(choose_move, level, view, seed)
    except Exception as error:
        logger.warning("Table %s: the %s bot gave no move: %s", code, level, type(error).__name__)
        return None
