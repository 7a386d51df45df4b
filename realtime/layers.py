"""The channel layer for one process.

Channels' own in-memory layer is meant for tests: it sweeps every channel on each send and
receive, and copies each event for each listener.
"""

import asyncio
from contextlib import suppress
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

Event = dict[str, Any]


class LocalChannelLayer(BaseChannelLayer):
    """A layer for one event loop. Events are not copied, so listeners must not change them."""

    extensions = ("groups",)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._numbers = count()
        # A queue lives while its channel is in a group, or while something waits on it.
        self._queues: WeakValueDictionary[str, asyncio.Queue[Event]] = WeakValueDictionary()
        self._groups: dict[str, dict[str, asyncio.Queue[Event]]] = {}

    async def new_channel(self, prefix: str = "local") -> str:
        return f"{prefix}.{next(self._numbers)}"

    async def send(self, channel: str, message: Event) -> None:
        _offer(self._queue(channel), message)

    async def receive(self, channel: str) -> Event:
        return await self._queue(channel).get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, {})[channel] = self._queue(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, {})
        members.pop(channel, None)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Event) -> None:
        for queue in self._groups.get(group, {}).values():
            _offer(queue, message)

    def _queue(self, channel: str) -> asyncio.Queue[Event]:
        queue = self._queues.get(channel)
        if queue is None:
            queue = self._queues[channel] = asyncio.Queue(self.capacity)
        return queue


def _offer(queue: asyncio.Queue[Event], message: Event) -> None:
    """Queue an event, or drop it if the queue is full. The browser's next ping repairs the loss."""
    with suppress(asyncio.QueueFull):
        queue.put_nowait(message)
