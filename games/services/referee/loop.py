"""The task that makes things happen by themselves. The database says what is due, and when."""

import asyncio
import logging
from contextlib import suppress
from contextvars import Context
from datetime import datetime, timedelta
from functools import partial
from inspect import iscoroutinefunction

from channels.db import database_sync_to_async
from django import db
from django.utils import timezone

from accounts.names import forget_old_names
from games import hooks
from games.hooks import Chore
from games.models import Table
from games.policy.timing import DOWNTIME, HEARTBEAT
from games.services.analysis.reviews import work_on_reviews
from games.services.analysis.thinking import think
from games.services.play.alarms import HORIZON, alarms
from games.services.players.guests import clear_sessions, expire_guests
from games.services.ratings.trends import refresh_trends
from games.services.referee.acts import Question, act_on, play_answer, put_off
from games.services.referee.downtime import beat
from games.services.seating.quick_pair import pair_seekers
from notifications.queue import send_mail, send_pushes
from notifications.services import remove_old_notifications
from realtime import news
from realtime.batching import OUTAGES, run_together
from realtime.handover import handover
from realtime.presence import presence
from realtime.retries import back_off

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=10)
RESTED_TURNS = 7
PRESENCE_INTERVAL = timedelta(seconds=5)
LONGEST_CHORE_BACK_OFF = timedelta(seconds=4)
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
        """Whether the referee is alive. One that has only just started is given a moment."""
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
        handover.attach()
        chores = [Chore(HEARTBEAT, self._look_ahead), *OWN_CHORES, *hooks.chores]
        try:
            await asyncio.gather(self._answer_alarms(), *map(_repeat, chores))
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
            move = await think(
                question.level,
                question.view,
                code=question.code,
                seed=question.seed,
                waits=question.waits,
            )
            await database_sync_to_async(play_answer)(question, move)
        except Exception as error:
            logger.exception("Table %s: the bot's move could not be stored", question.code)
            with suppress(db.Error, Table.DoesNotExist):
                await database_sync_to_async(put_off)(question.code, error)
        finally:
            del self._thinking[question.code]

    def _look_ahead(self) -> None:
        self._last_beat = beat()
        due_soon = Table.objects.filter(due_at__lt=self._last_beat + HORIZON)
        # Whoever has only just committed a table has set its alarm too.
        due_soon = due_soon.filter(idle_since__lt=self._last_beat - HEARTBEAT)
        for code, due_at in due_soon.values_list("code", "due_at"):
            alarms.set(code, due_at)

    def _is_in_time(self) -> bool:
        """After an outage an alarm can ring before the heartbeat has given the time back."""
        return self._last_beat is not None and timezone.now() - self._last_beat <= DOWNTIME

    def _attend(self, codes: list[str]) -> list[Question]:
        """Act at several tables: one each turn of the database thread would fall behind."""
        questions: list[Question] = []
        if not self._is_in_time():
            # If it fails, the heartbeat says so, and rings these again.
            with suppress(db.Error):
                self._last_beat = beat()

        def act(code: str) -> None:
            if self._is_in_time() and (question := act_on(code=code)):
                questions.append(question)

        errors = run_together([partial(act, code) for code in codes])
        for code, error in zip(codes, errors, strict=True):
            if error:
                logger.error("Table %s: the referee could not act", code, exc_info=error)
                if isinstance(error, OUTAGES):
                    # It stays due, and so does the rest, so the next heartbeat tries again.
                    break
                with suppress(db.Error, Table.DoesNotExist):
                    put_off(code, error)
        return questions


async def _maintain_presence() -> None:
    await presence.run(presence.maintain)


OWN_CHORES = (
    Chore(HEARTBEAT, pair_seekers, rests=True),
    Chore(PRESENCE_INTERVAL, _maintain_presence),
    Chore(HEARTBEAT, work_on_reviews, rests=True),
    Chore(HEARTBEAT, send_mail, rests=True),
    Chore(HEARTBEAT, send_pushes, rests=True),
    Chore(TREND_INTERVAL, refresh_trends),
    Chore(HOUSEKEEPING_INTERVAL, expire_guests),
    Chore(HOUSEKEEPING_INTERVAL, clear_sessions),
    Chore(HOUSEKEEPING_INTERVAL, forget_old_names),
    Chore(HOUSEKEEPING_INTERVAL, remove_old_notifications),
)


async def _repeat(chore: Chore) -> None:
    work = chore.work
    run = work if iscoroutinefunction(work) else database_sync_to_async(work)
    failures = 0
    while True:
        try:
            has_more, failures = await run() is True, 0
        except Exception as error:
            name, has_more, failures = work.__name__.strip("_"), False, failures + 1
            logger.error("The referee could not %s: %r", name, error, exc_info=failures == 1)
        pause = (
            max(chore.every, back_off(failures, LONGEST_CHORE_BACK_OFF))
            if failures
            else chore.every
        )
        await asyncio.sleep(0 if has_more else pause.total_seconds())
        for _ in range(RESTED_TURNS if chore.rests and not has_more else 0):
            if await presence.run(news.is_stirred):
                break
            await asyncio.sleep(chore.every.total_seconds())


referee = Referee()
