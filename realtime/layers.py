"""The channel layer for one process.

Channels' own in-memory layer is meant for tests: it sweeps every channel on each send and
receive, and copies each event for each listener.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer, get_channel_layer

Event = dict[str, Any]

RECONNECT_INTERVAL = timedelta(seconds=0.5)


class Packer(NamedTuple):
    """How one type of event is turned into plain values for another process, and back again."""

    pack: Callable[[Event], Event] = dict
    unpack: Callable[[Event], Event] = dict


packers: defaultdict[str, Packer] = defaultdict(Packer)
"""The packers, by type of event. An event that holds only plain values needs none."""


class LocalChannelLayer(BaseChannelLayer):
    """A layer for one event loop. Events are not copied, so listeners must not change them."""

    extensions = ("groups",)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._numbers = count()
        # A queue lives while its channel is in a group, or while something waits on it.
        self._queues: WeakValueDictionary[str, asyncio.Queue[Event]] = WeakValueDictionary()
        self._groups: dict[str, dict[str, asyncio.Queue[Event]]] = {}

    def is_working(self) -> bool:
        return True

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
        self.deliver(group, message)

    def deliver(self, group: str, event: Event) -> None:
        """Send an event to a group's channels in every process. Call it on the event loop."""
        self.deliver_here(group, event)

    def deliver_here(self, group: str, event: Event) -> None:
        for queue in self._groups.get(group, {}).values():
            _offer(queue, event)

    def deliver_from_command(self, group: str, event: Event) -> None:
        """Send an event from a process that is no server. Without Redis, it can reach nobody."""

    def _queue(self, channel: str) -> asyncio.Queue[Event]:
        queue = self._queues.get(channel)
        if queue is None:
            queue = self._queues[channel] = asyncio.Queue(self.capacity)
        return queue


def _offer(queue: asyncio.Queue[Event], message: Event) -> None:
    """Queue an event, or drop it if the queue is full. A sweep then repairs the loss."""
    with suppress(asyncio.QueueFull):
        queue.put_nowait(message)


async def relay_events() -> None:
    """The chore that keeps a site's processes in touch, if it has Redis."""
    await get_channel_layer().stay_connected()
