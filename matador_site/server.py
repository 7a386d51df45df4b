"""Daphne, as `serve` runs it."""

import asyncio
import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from autobahn.websocket.protocol import PreparedMessage
from daphne import server
from daphne.endpoints import build_endpoint_description_strings
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred
from twisted.logger import formatEvent, globalLogPublisher

from games.services.referee.loop import referee
from matador_site import arrivals
from matador_site.garbage import Collector
from realtime.limits import MESSAGE_LENGTH

logger = logging.getLogger(__name__)

SWITCH_SECONDS = 0.001
"""How long a page's thread may keep the interpreter from the event loop. The default is 5 ms."""
MOST_OPEN_FILES = 65_536
COMPLAIN_EVERY_SECONDS = 10
UNREAD_BYTES = 256 * 1024
UNREAD_SECONDS = 30
CLOSE_RESTARTING = 4012
BYTES_A_CHARACTER = 4


class _Socket(WebSocketProtocol):
    # Autobahn's own would first format a line of debugging for every message.
    dataReceived = WebSocketProtocol._dataReceived  # noqa: N815


class Server(server.Server):
    def __init__(
        self, application: Any, *, host: str, port: int, ready: Callable[[], None]
    ) -> None:
        def start() -> None:
            server.twisted_loop.call_soon(referee.start)
            server.twisted_loop.call_soon(ready)
            self.ws_factory.protocol = _Socket
            self._limit_requests()
            globalLogPublisher.addObserver(_FailedAccepts())  # type: ignore[arg-type]
            _allow_open_files()
            sys.setswitchinterval(SWITCH_SECONDS)
            server.twisted_loop.call_soon(Collector(self.connections).keep_collecting)

        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            # Twisted's default of 50 turns browsers away when all reconnect after a restart.
            endpoints=[f"{endpoint}:backlog=1024"],
            # How soon a player whose connection died without a word shows as offline.
            ping_interval=5,
            ping_timeout=10,
            websocket_max_message_size=BYTES_A_CHARACTER * MESSAGE_LENGTH,
            websocket_max_frame_size=BYTES_A_CHARACTER * MESSAGE_LENGTH,
            ready_callable=start,
        )

    def _limit_requests(self) -> None:
        build = self.http_factory.buildProtocol

        def limited(address: object) -> Any:
            protocol = build(address)
            protocol.requestFactory = arrivals.Request
            arrivals.expect_request(protocol._channel)
            return protocol

        self.http_factory.buildProtocol = limited

    def timeout_checker(self) -> None:
        arrivals.time_out_slow_requests()
        super().timeout_checker()

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            transport: Any = protocol.transport
            transport.write = partial(_write_at_once, transport, transport.write)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Send a reply, and cut off a client that never reads: Twisted would queue without end."""
        if isinstance(protocol, WebSocketProtocol):
            await self._reply_on_socket(protocol, message)
            return
        await super().handle_reply(protocol, message)
        if message.get("more_body") and not protocol.responseHeaders.hasHeader("content-length"):
            await _wait_for_the_reader(protocol.transport)

    async def _reply_on_socket(self, protocol: Any, message: dict[str, Any]) -> None:
        if "text" in message and protocol.state == protocol.STATE_OPEN:
            protocol.transport.write(_framed(message["text"]))
        # Daphne drops replies once the connection is gone, but raises while it is closing.
        elif protocol.state not in {protocol.STATE_CLOSING, protocol.STATE_CLOSED}:
            await super().handle_reply(protocol, message)
        if _unsent(protocol.transport) > UNREAD_BYTES:
            protocol.transport.abortConnection()

    def kill_all_applications(self) -> Deferred[Any]:
        """Stop, telling browsers and the referee. Daphne's own fails on an idle connection."""
        running = []
        for protocol, details in self.connections.items():
            if isinstance(protocol, WebSocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(CLOSE_RESTARTING)
            if task := details.get("application_instance"):
                task.cancel()
                running.append(task)
        return Deferred.fromFuture(asyncio.gather(referee.stop(), *running, return_exceptions=True))


class _FailedAccepts:
    """Logs that connections are being turned away, which Twisted tells only its own log."""

    _quiet_until = 0.0

    def __call__(self, event: Any) -> None:
        is_failure = str(event.get("log_format")).startswith(("EMFILE enc", "Could not accept"))
        if is_failure and time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + COMPLAIN_EVERY_SECONDS
            logger.error("Could not accept a connection: %s", formatEvent(event))


def _allow_open_files() -> None:
    """Raise the soft limit, often 1,024, which each socket counts against. Windows has none."""
    with suppress(ImportError, ValueError, OSError):
        import resource  # noqa: PLC0415

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


@lru_cache(8)
def _framed(text: str) -> bytes:
    """A message as it goes on the wire, made once for all the spectators who are sent it."""
    message = PreparedMessage(text.encode(), isBinary=False, applyMask=False, doNotCompress=True)
    return bytes(message.payloadHybi)


def _write_at_once(transport: Any, queue: Callable[[bytes], None], data: bytes) -> None:
    """Write what the kernel takes now. Twisted first asks it, and waits for a turn of the loop."""
    is_idle = transport.connected and not _unsent(transport)
    sent = transport.writeSomeData(data) if is_idle else 0
    # A lost connection comes back as an error value, which Twisted meets again and deals with.
    if rest := data[sent:] if isinstance(sent, int) else data:
        queue(rest)


async def _wait_for_the_reader(transport: Any) -> None:
    """Hold a stream back to its reader's speed, and cut it off if they have stopped."""
    deadline = time.monotonic() + UNREAD_SECONDS
    while transport.connected and _unsent(transport) > UNREAD_BYTES:
        if time.monotonic() > deadline:
            transport.abortConnection()
        await asyncio.sleep(0.05)


def _unsent(transport: Any) -> int:
    """The bytes that a transport has queued. Twisted has no public way to ask."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)
