"""Chores: small pieces of work that every server process repeats on a timer."""

import asyncio
import logging
from collections.abc import Callable
from datetime import timedelta
from inspect import iscoroutinefunction
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.core.cache import cache
from django.db import transaction

from realtime.presence import presence
from realtime.retries import back_off

HOURLY = timedelta(hours=1)
QUIET_SLOWDOWN = 8
"""How many times less often a chore that watches a queue runs while the site is quiet."""
AWAKE_SECONDS = 120
"""How long after `wake_chores` the chores that watch a queue stay at full speed."""
LONGEST_BACK_OFF = timedelta(seconds=4)

logger = logging.getLogger(__name__)


class Chore(NamedTuple):
    work: Callable[[], Any]
    every: timedelta
    watches_queue: bool = False


chores: list[Chore] = []


def add_chore(work: Callable[[], Any], *, every: timedelta, watches_queue: bool = False) -> None:
    """Have each server process repeat some work. Call this from an app's `ready`.

    If `work` is not async, it runs on the database thread and holds up moves. So it should do only
    a little, and return True to be called again at once. A chore with `watches_queue` runs less
    often on a quiet site, so code that adds to its queue must call `wake_chores`.
    """
    chores.append(Chore(work, every, watches_queue))


def wake_chores() -> None:
    """Bring the chores that watch a queue back to full speed, once the transaction commits."""
    transaction.on_commit(lambda: cache.set("chores:awake", True, AWAKE_SECONDS), robust=True)


async def repeat(chore: Chore) -> None:
    """Run a chore again and again, until this task is cancelled."""
    work, failures = chore.work, 0
    run = work if iscoroutinefunction(work) else database_sync_to_async(work)
    while True:
        try:
            has_more, failures = await run() is True, 0
        except Exception as error:
            has_more, failures = False, failures + 1
            logger.error("The chore %s failed: %r", work.__name__, error, exc_info=failures == 1)
        if has_more:
            await asyncio.sleep(0)
            continue
        pause = max(chore.every, back_off(failures, LONGEST_BACK_OFF)) if failures else chore.every
        for _ in range(QUIET_SLOWDOWN if chore.watches_queue else 1):
            await asyncio.sleep(pause.total_seconds())
            if chore.watches_queue and await presence.run(cache.get, "chores:awake"):
                break
            pause = chore.every
