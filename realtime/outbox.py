"""Sending to the channel layer from synchronous code. A failed send is logged, never raised."""

import asyncio
import logging
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from realtime.handover import handover

logger = logging.getLogger(__name__)

Event = dict[str, Any]

MOST_WAITING = 5000
"""With more events waiting, the oldest are dropped. Browsers catch up at their next ping."""


class Outbox:
    """Hands events to the server's event loop, and does not wait for them to be delivered.

    Waiting would hold up the database thread, which every table shares, for a turn of the loop.
    """

    def __init__(self) -> None:
        self._waiting: deque[tuple[str, Event]] = deque(maxlen=MOST_WAITING)
        self._sender: asyncio.Task[None] | None = None

    def send(self, group: str, event: Event) -> None:
        if not handover.call(self._queue, group, event):
            # No server loop (a command or shell). Use a thread, as the caller may have a loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(async_to_sync(deliver), group, event)

    def _queue(self, group: str, event: Event) -> None:
        self._waiting.append((group, event))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        while self._waiting:
            await deliver(*self._waiting.popleft())


async def deliver(group: str, event: Event) -> None:
    try:
        await get_channel_layer().group_send(group, event)
    except Exception as error:
        # Browsers compare versions at their next ping, and so catch up.
        logger.warning("Could not tell %s: %r", group, error)


def publish(group: str, event: Event) -> None:
    """Send an event to a group, once the transaction commits."""
    transaction.on_commit(lambda: outbox.send(group, event), robust=True)


outbox = Outbox()
