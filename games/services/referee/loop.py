"""The referee's background task. It acts at each table when it is due, and runs the chores."""

import asyncio
import logging
from contextlib import suppress
from contextvars import Context
from datetime import timedelta
from functools import partial

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from django import db
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Table
from games.policy.timing import DOWNTIME, HEARTBEAT
from games.services.analysis.thinking import think
from games.services.play.alarms import HORIZON, alarms
from games.services.referee.acts import BotTurn, act_on, play_bot_move
from games.services.referee.downtime import Beat, beat
from games.services.referee.stuck import STUCK_TABLE, mark_stuck, stuck_tables
from realtime.batching import OUTAGES, run_together
from realtime.chores import Chore, chores, repeat
from realtime.frame_counts import report_stall
from realtime.handover import handover
from realtime.jobs import JobKind
from realtime.models import Job

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=10)


class Referee:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._last_beat: Beat | None = None
        self._thinking: dict[str, asyncio.Task[None]] = {}

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    async def is_beating(self) -> bool:
        """Whether the referee is alive. One that has only just started is given a moment."""
        if self._last_beat is None:
            await asyncio.sleep(HEARTBEAT.total_seconds() / 4)
        return self.is_running and self._has_beaten_within(SILENCE)

    def start(self) -> None:
        """Start on the running event loop, unless already started."""
        if not self.is_running:
            # A fresh context, so that the task is not tied to the request that started it.
            self._task = asyncio.create_task(self._run(), context=Context())

    async def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def retry_stuck_table(self, job: Job) -> None:
        """Retry the task due at a stuck table. If that works, normal scheduling resumes."""
        if turn := await database_sync_to_async(self._act)(job.subject):
            await _think_and_play(turn)

    async def _run(self) -> None:
        self._last_beat = None
        alarms.attach()
        handover.attach()
        own = [Chore(self._beat_and_set_alarms, HEARTBEAT), Chore(self._watch_heartbeat, HEARTBEAT)]
        try:
            await asyncio.gather(self._answer_alarms(), *map(repeat, own + chores))
        finally:
            for task in self._thinking.values():
                task.cancel()
            alarms.detach()

    async def _answer_alarms(self) -> None:
        attend = sync_to_async(self._act_on_batch)
        while True:
            for turn in await attend(await alarms.rung()):
                if turn.code not in self._thinking:
                    self._thinking[turn.code] = asyncio.create_task(self._play_bot_turn(turn))

    async def _play_bot_turn(self, turn: BotTurn) -> None:
        try:
            await _think_and_play(turn)
        except Exception as error:
            logger.exception("Table %s: the bot's move could not be stored", turn.code)
            with suppress(db.Error, Table.DoesNotExist):
                await database_sync_to_async(mark_stuck)(turn.code, error)
        finally:
            del self._thinking[turn.code]

    def _beat_and_set_alarms(self) -> None:
        self._last_beat = beat()
        due_soon = Table.objects.filter(due_at__lt=self._last_beat.at + HORIZON)
        # Skip tables that have just changed, since their commit has already set the alarm.
        due_soon = due_soon.filter(idle_since__lt=self._last_beat.at - HEARTBEAT)
        rows = list(due_soon.values_list("code", "version", "due_at"))
        stuck = stuck_tables() if rows else set()
        for code, version, due_at in rows:
            if (code, version) not in stuck:
                alarms.set(code, due_at)

    async def _watch_heartbeat(self) -> None:
        """Tell pages to stop counting down while this process cannot store its heartbeat."""
        report_stall(self._last_beat is not None and not self._has_beaten_within(DOWNTIME))

    def _has_beaten_within(self, span: timedelta) -> bool:
        return self._last_beat is not None and timezone.now() - self._last_beat.at <= span

    def _act(self, code: str) -> BotTurn | None:
        ran_until = self._last_beat.clocks_ran_until if self._last_beat else None
        return act_on(code=code, clocks_ran_until=ran_until)

    def _act_on_batch(self, codes: list[str]) -> list[BotTurn]:
        """Act at a batch of tables (singly is too slow). Return bots' turns needing a search."""
        turns: list[BotTurn] = []
        if not self._has_beaten_within(DOWNTIME):
            # If this fails, the regular heartbeat logs the error, and later resets these alarms.
            with suppress(db.Error):
                self._last_beat = beat()

        def act(code: str) -> None:
            if turn := self._act(code):
                turns.append(turn)

        errors = run_together([partial(act, code) for code in codes])
        for code, error in zip(codes, errors, strict=True):
            if error:
                logger.error("Table %s: the referee could not act", code, exc_info=error)
                if isinstance(error, OUTAGES):
                    # This table and the rest stay due, so the next heartbeat retries them.
                    break
                with suppress(db.Error, Table.DoesNotExist):
                    mark_stuck(code, error)
        return turns


async def _think_and_play(turn: BotTurn) -> None:
    move = await think(turn.level, turn.view, code=turn.code, seed=turn.seed, waits=turn.waits)
    await database_sync_to_async(play_bot_move)(turn, move)


referee = Referee()
STUCK_TABLE_JOBS = JobKind(STUCK_TABLE, _("Stuck table"), referee.retry_stuck_table)
