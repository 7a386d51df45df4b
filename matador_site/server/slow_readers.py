"""Limits on what a client leaves unread, which Twisted would otherwise queue without end.

Twisted calls `pauseProducing` on a transport's producer when the queue passes `bufferSize`, and
`resumeProducing` when the queue is empty again. The two classes here are such producers.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

UNREAD_BYTES = 256 * 1024
UNREAD_SECONDS = 30


def cut_off_when_unread(transport: Any) -> None:
    """Drop a socket as soon as its client is `UNREAD_BYTES` behind."""
    transport.bufferSize = UNREAD_BYTES
    transport.unregisterProducer()
    transport.registerProducer(_SocketGuard(transport), streaming=True)


@asynccontextmanager
async def at_readers_speed(request: Any) -> AsyncIterator[None]:
    """After a piece of a stream is written, wait for its reader. Drop a reader who has stopped."""
    request.registerProducer(valve := _StreamValve(), streaming=True)
    try:
        yield
        await asyncio.wait_for(valve.is_open.wait(), UNREAD_SECONDS)
    except TimeoutError:
        request.transport.abortConnection()
    finally:
        if request.channel is not None:
            request.unregisterProducer()


class _SocketGuard:
    def __init__(self, transport: Any) -> None:
        self._transport = transport

    def pauseProducing(self) -> None:
        self._transport.abortConnection()

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass


class _StreamValve:
    def __init__(self) -> None:
        self.is_open = asyncio.Event()
        self.is_open.set()

    def pauseProducing(self) -> None:
        self.is_open.clear()

    def resumeProducing(self) -> None:
        self.is_open.set()

    def stopProducing(self) -> None:
        """The connection is gone, so the rest of the response need not wait."""
        self.is_open.set()
