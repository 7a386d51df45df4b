"""Limits on what a client leaves unread, which Twisted would otherwise queue without end.

Twisted calls `pauseProducing` on a transport's producer when the queue passes `bufferSize`, and
`resumeProducing` when the queue is empty again.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

UNREAD_BYTES = 256 * 1024
UNREAD_SECONDS = 30


class _Producer(NamedTuple):
    pauseProducing: Callable[[], object]
    resumeProducing: Callable[[], object] = lambda: None
    stopProducing: Callable[[], object] = lambda: None
    """Called when the connection is lost."""


def cut_off_when_unread(transport: Any) -> None:
    """Drop a socket as soon as its client is `UNREAD_BYTES` behind."""
    transport.bufferSize = UNREAD_BYTES
    transport.unregisterProducer()
    transport.registerProducer(_Producer(transport.abortConnection), streaming=True)


@asynccontextmanager
async def at_readers_speed(request: Any) -> AsyncIterator[None]:
    """Wrap the writing of a chunk, and then wait for the client to read. Drop a stalled client."""
    (has_room := asyncio.Event()).set()
    request.registerProducer(_Producer(has_room.clear, has_room.set, has_room.set), streaming=True)
    try:
        yield
        await asyncio.wait_for(has_room.wait(), UNREAD_SECONDS)
    except TimeoutError:
        request.transport.abortConnection()
    finally:
        if request.channel is not None:
            request.unregisterProducer()
