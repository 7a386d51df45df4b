"""Telling each page how many frames it has been sent, so that a quiet page need send nothing.

A page that has counted fewer has lost a frame. A page that hears no count has a dead line.
`static/js/line.js` is the other half.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any

CHECK_INTERVAL = timedelta(seconds=0.25)
AFTER_FRAME_SECONDS = 2
WHILE_QUIET_SECONDS = 6
COUNTS_A_TURN = 20
"""How many counts are sent before the event loop may do other work."""


class FrameCount:
    is_site_stalled = False

    def __init__(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self._send, self._frames = send, 0
        self.is_page_waiting = False
        """Whether the page has sent a message, and so would notice a lost answer by itself."""
        self.due_at = time.monotonic() + WHILE_QUIET_SECONDS

    def add_frame(self) -> None:
        self._frames += 1
        if not self.is_page_waiting:
            self.due_at = min(self.due_at, time.monotonic() + AFTER_FRAME_SECONDS)
        self.is_page_waiting = False

    async def tell(self) -> None:
        self.due_at = time.monotonic() + WHILE_QUIET_SECONDS
        text = f"{self._frames} stalled" if self.is_site_stalled else str(self._frames)
        await self._send({"type": "websocket.send", "text": text})


counts: set[FrameCount] = set()
"""The count of each of this process's sockets that has asked to be told."""


def report_stall(is_stalled: bool) -> None:
    """Say whether this process has stalled. If that has changed, every page is told at once."""
    if is_stalled != FrameCount.is_site_stalled:
        FrameCount.is_site_stalled = is_stalled
        for count in counts:
            count.due_at = 0


async def tell_frame_counts() -> None:
    now = time.monotonic()
    for number, count in enumerate([each for each in counts if each.due_at <= now], start=1):
        if count in counts:
            await count.tell()
        if number % COUNTS_A_TURN == 0:
            await asyncio.sleep(0)
