"""The task that makes things happen by themselves. The database says what is due, and when."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context
from datetime import datetime, timedelta
from inspect import iscoroutinefunction
from typing import Any

from channels.db import database_sync_to_async
from django import db
from django.utils import timezone

from accounts.events import outbox
from games.models import Table
from games.policy.timing import DOWNTIME, HEARTBEAT
from games.presence import presence
from games.services.alarms import HORIZON, alarms
from games.services.downtime import beat
from games.services.guests import expire_guests
from games.services.officiating import Question, officiate, play_answer
from games.services.quick_pair import pair_seekers
from games.services.reviews import work_on_reviews
from games.services.thinking import think
from games.services.trends import refresh_trends

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=10)
PRESENCE_INTERVAL = timedelta(seconds=5)
TREND_INTERVAL = timedelta(seconds=10)
HOUSEKEEPING_INTERVAL = timedelta(hours=1)


class Referee:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._last_beat: datetime | None = None
        self._thinking: dict[str, asyncio.Task[None]] = {}

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    async def is_beating(self) -> bool:
        """One that has only just started is given a moment for its first beat."""
        if self._last_beat is None:
            await asyncio.sleep(HEARTBEAT.total_seconds() / 4)
        beat_at = self._last_beat
        return self.is_running and beat_at is not None and timezone.now() - beat_at < SILENCE

    def start(self) -> None:
        """Start on the running event loop, unless already started."""
        if not self.is_running:
            # A fresh context, so that it is not tied to the request that happened to start it.
            self._task = asyncio.create_task(self._run(), context=Context())

    async def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def _run(self) -> None:
        self._last_beat = None
        alarms.attach()
        outbox.attach()
        try:
            await asyncio.gather(
                self._answer_alarms(),
                _every(HEARTBEAT, self._look_ahead),
                _every(HEARTBEAT, pair_seekers),
                _every(PRESENCE_INTERVAL, _maintain_presence),
                _every(HEARTBEAT, work_on_reviews),
                _every(TREND_INTERVAL, refresh_trends),
                _every(HOUSEKEEPING_INTERVAL, expire_guests),
            )
        finally:
            for task in self._thinking.values():
                task.cancel()
            alarms.detach()

    async def _answer_alarms(self) -> None:
        attend = database_sync_to_async(self._attend)
        while True:
            for question in await attend(await alarms.rung()):
                if question.code not in self._thinking:
                    self._thinking[question.code] = asyncio.create_task(self._consult(question))

    async def _consult(self, question: Question) -> None:
        try:
            move = await think(question.level, question.view, code=question.code)
            await database_sync_to_async(play_answer)(question, move)
        except Exception:
            logger.exception("Table %s: the bot's move could not be stored", question.code)
        finally:
            del self._thinking[question.code]

    def _look_ahead(self) -> None:
        self._last_beat = beat()
        due_soon = Table.objects.filter(due_at__lt=self._last_beat + HORIZON)
        for code, due_at in due_soon.values_list("code", "due_at"):
            alarms.set(code, due_at)

    def _attend(self, codes: list[str]) -> list[Question]:
        """Several at a time: one each turn of the database thread would fall behind the players."""
        questions = []
        for code in codes:
            try:
                # After an outage an alarm can ring before the heartbeat has given the time back.
                if self._last_beat is None or timezone.now() - self._last_beat > DOWNTIME:
                    self._last_beat = beat()
                if question := officiate(code=code):
                    questions.append(question)
            except Exception as error:
                # It stays due, and so does the rest, so the next heartbeat tries again.
                logger.exception("Table %s: the referee could not act", code)
                if isinstance(error, db.OperationalError | db.InterfaceError):
                    break
        return questions


async def _maintain_presence() -> None:
    await presence.run(presence.maintain)


async def _every(interval: timedelta, chore: Callable[[], Any]) -> None:
    run = chore if iscoroutinefunction(chore) else database_sync_to_async(chore)
    while True:
        try:
            await run()
        except Exception:
            logger.exception("The referee could not %s", chore.__name__.strip("_"))
        await asyncio.sleep(interval.total_seconds())


referee = Referee()
