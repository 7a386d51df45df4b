"""The referee's alarm clock: one timer for each table that is due soon."""

import asyncio
from datetime import datetime

from django.utils import timezone

from games.policy.timing import HEARTBEAT
from realtime.handover import handover

# Only tables due within this time get a timer. A later heartbeat finds the rest in the database.
HORIZON = 2 * HEARTBEAT
BATCH = 20


class Alarms:
    def __init__(self) -> None:
        self._is_attached = False
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._rung: asyncio.Queue[str] = asyncio.Queue()
        self._waiting: set[str] = set()

    def attach(self) -> None:
        """Start accepting alarms, with timers on the running event loop."""
        self._is_attached = True
        self._timers, self._rung, self._waiting = {}, asyncio.Queue(), set()

    def detach(self) -> None:
        self._is_attached = False

    def set(self, code: str, due_at: datetime | None) -> None:
        """Set a table's alarm, from any thread. In a process with no referee, do nothing."""
        if not self._is_attached or due_at is None:
            return
        delay = due_at - timezone.now()
        if delay < HORIZON:
            handover.call(self._arm, code, delay.total_seconds())

    async def rung(self) -> list[str]:
        """Wait for an alarm, and return up to `BATCH` codes of tables now due, oldest first."""
        codes = [await self._rung.get()]
        while len(codes) < BATCH and not self._rung.empty():
            codes.append(self._rung.get_nowait())
        self._waiting.difference_update(codes)
        return codes

    def _arm(self, code: str, seconds: float) -> None:
        if seconds <= 0:
            self._queue(code)
            return
        loop = asyncio.get_running_loop()
        if timer := self._timers.get(code):
            # Keep the earlier timer. Ringing early costs one check, but ringing late stalls play.
            if timer.when() <= loop.time() + seconds:
                return
            timer.cancel()
        self._timers[code] = loop.call_later(seconds, self._ring, code)

    def _ring(self, code: str) -> None:
        self._timers.pop(code, None)
        self._queue(code)

    def _queue(self, code: str) -> None:
        if code not in self._waiting:
            self._waiting.add(code)
            self._rung.put_nowait(code)


alarms = Alarms()
