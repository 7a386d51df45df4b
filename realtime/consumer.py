"""The base of every socket: its message loop, channel groups, presence rooms and rate limits."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from itertools import count
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

from realtime import limits
from realtime.allowance import Allowance, allowance_of
from realtime.frame_counts import FrameCount, counts
from realtime.presence import PAGE, member_room, presence

MESSAGES_A_TURN = 8

Source = Callable[[], Awaitable[dict[str, Any]]]


class Consumer(AsyncWebsocketConsumer):
    """A socket that always leaves its groups and rooms, even if it ends with an error."""

    member = ""
    is_accepted = is_closed = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._leases: list[tuple[str, str]] = []
        self._joined: list[str] = []
        self._own_allowance = self._shared_allowance = Allowance()

    async def __call__(self, scope: Any, receive: Source, send: Any) -> None:
        """Run the socket. Unlike Channels' loop, it needs no task or thread switch per message."""
        self.scope, self.base_send = scope, send
        self.channel_layer = get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        self._frame_count = FrameCount(send)
        turn = asyncio.Lock()
        sources = (receive, partial(self.channel_layer.receive, self.channel_name))
        # The two tasks share one context, so that a language activated in one holds in the other.
        shared = copy_context()
        pumps = [asyncio.create_task(self._pump(each, turn), context=shared) for each in sources]
        try:
            with suppress(StopConsumer):
                await asyncio.gather(*pumps)
        finally:
            for pump in pumps:
                pump.cancel()
            # Here rather than in `disconnect`, which an error or a cancellation skips.
            await self.leave()

    async def _pump(self, source: Source, turn: asyncio.Lock) -> None:
        for number in count(1):
            message = await source()
            # An error leaves the lock held, so that no further message is handled.
            await turn.acquire()
            await getattr(self, get_handler_name(message))(message)
            turn.release()
            # A socket with a backlog must not keep the others waiting.
            if number % MESSAGES_A_TURN == 0:
                await asyncio.sleep(0)

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        if not self.is_accepted:
            self.is_accepted = True
            await super().accept(*args, **kwargs)
            # Only our own pages ask for counts. A program expects every frame to be HTML.
            if self.scope["query_string"].startswith(b"counted"):
                counts.add(self._frame_count)

    async def close(self, *args: Any, **kwargs: Any) -> None:
        self.is_closed = True
        counts.discard(self._frame_count)
        await super().close(*args, **kwargs)

    async def send_frame(self, html: str) -> None:
        if not self.is_closed:
            self._frame_count.add_frame()
            await self.base_send({"type": "websocket.send", "text": html})

    async def count_as(self, member: str) -> bool:
        """Count this socket as `member`'s, and return whether they are within the socket limit."""
        self.member, self._shared_allowance = member, allowance_of(member)
        await self._lease(member_room(member), self.channel_name)
        return len(await presence.run(presence.members, member_room(member))) <= limits.SOCKETS

    def count_message(self) -> bool:
        """Count a message, and return whether this socket and its user are within their limits."""
        self._frame_count.is_page_waiting = True
        return self._own_allowance.spend() and self._shared_allowance.spend()

    def refund_last_message(self, *, wholly: bool = False) -> None:
        """Refund the last message to the user's allowance and, if `wholly`, to this socket's."""
        self._shared_allowance.refund()
        if wholly:
            self._own_allowance.refund()

    async def join(self, group: str) -> None:
        self._joined.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def enter(self, room: str) -> None:
        """Stay in a presence room until this socket closes. This replaces the page's own lease."""
        await self._lease(room, self.member)
        await presence.run(presence.leave, room, self.member, PAGE)

    async def leave(self) -> None:
        counts.discard(self._frame_count)
        for group in self._joined:
            await self.channel_layer.group_discard(group, self.channel_name)
        for room, member in self._leases:
            await presence.run(presence.leave, room, member, self.channel_name)

    async def _lease(self, room: str, member: str) -> None:
        self._leases.append((room, member))
        await presence.run(presence.enter, room, member, self.channel_name)


def read_message(text: str | None) -> dict[str, str] | None:
    """Parse a short JSON object's strings and integers into strings, like a form. None if bad."""
    try:
        message = json.loads(text) if text and len(text) <= limits.MESSAGE_LENGTH else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(message, dict):
        return None
    return {name: str(value) for name, value in message.items() if type(value) in {str, int}}
