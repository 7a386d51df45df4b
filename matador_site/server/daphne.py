"""Daphne, as `serve` runs it."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from autobahn.websocket.protocol import PreparedMessage
from daphne import server
from daphne.endpoints import build_endpoint_description_strings
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred
from twisted.logger import formatEvent, globalLogPublisher

from games.services.referee.loop import referee
from matador_site.server import arrivals
from matador_site.server.garbage import Collector
from matador_site.server.slow_readers import at_readers_speed, cut_off_when_unread
from realtime.limits import MESSAGE_LENGTH

logger = logging.getLogger(__name__)

SWITCH_SECONDS = 0.001
"""How long a busy thread may keep the interpreter from the event loop. While a large event is
paired, this cuts the worst wait for a move by three quarters, compared with the default 5 ms."""
MOST_OPEN_FILES = 65_536
COMPLAIN_EVERY_SECONDS = 10
CLOSE_RESTARTING = 4012
EXIT_SECONDS = 5
BYTES_A_CHARACTER = 4


class Server(server.Server):
    def __init__(
        self, application: Any, *, host: str, port: int, ready: Callable[[], None]
    ) -> None:
        def start() -> None:
            server.twisted_loop.call_soon(referee.start)
            server.twisted_loop.call_soon(ready)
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
            # These decide how soon a player whose connection died silently shows as offline.
            ping_interval=9,
            ping_timeout=6,
            websocket_max_message_size=BYTES_A_CHARACTER * MESSAGE_LENGTH,
            websocket_max_frame_size=BYTES_A_CHARACTER * MESSAGE_LENGTH,
            ready_callable=start,
        )

    def run(self) -> None:
        super().run()
        # Python now waits for every thread. A request that was cut short may be waiting for the
        # event loop, which has stopped, and so would keep the process alive for ever.
        give_up = threading.Timer(EXIT_SECONDS, os._exit, [0])
        give_up.daemon = True
        give_up.start()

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
            cut_off_when_unread(protocol.transport)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if isinstance(protocol, WebSocketProtocol):
            if "text" in message and protocol.state == protocol.STATE_OPEN:
                _send_text(protocol, message["text"])
            # Daphne drops replies once the connection is gone, but raises while it is closing.
            elif protocol.state not in {protocol.STATE_CLOSING, protocol.STATE_CLOSED}:
                await super().handle_reply(protocol, message)
        elif _is_piece_of_stream(protocol, message):
            async with at_readers_speed(protocol):
                await super().handle_reply(protocol, message)
        else:
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[Any]:
        """Close sockets and stop the referee. Daphne's version fails on an idle connection."""
        running = []
        for protocol, details in self.connections.items():
            if isinstance(protocol, WebSocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(CLOSE_RESTARTING)
            if task := details.get("application_instance"):
                task.cancel()
                running.append(task)
        return Deferred.fromFuture(asyncio.gather(referee.stop(), *running, return_exceptions=True))


def _send_text(socket: Any, text: str) -> None:
    """Send a text frame, at once if nothing is waiting to be written.

    Autobahn's `sendMessage` would format a debug line on every call, and Twisted's `write` would
    wait for the next turn of the event loop. This saves 17% of a move's CPU with 20 spectators.
    """
    message = PreparedMessage(text.encode(), isBinary=False, applyMask=False, doNotCompress=True)
    frame, transport = message.payloadHybi, socket.transport
    written = 0 if transport in server.reactor.getWriters() else transport.writeSomeData(frame)
    # Anything but a count of bytes is a lost connection, which the next read reports.
    if isinstance(written, int) and written < len(frame):
        transport.write(frame[written:])


def _is_piece_of_stream(request: Any, message: dict[str, Any]) -> bool:
    has_more = message.get("more_body") and request.channel is not None
    return bool(has_more) and not request.responseHeaders.hasHeader("content-length")


class _FailedAccepts:
    """Logs failures to accept a connection, which Twisted reports only to its own log."""

    _quiet_until = 0.0

    def __call__(self, event: Any) -> None:
        is_failure = str(event.get("log_format")).startswith(("EMFILE enc", "Could not accept"))
        if is_failure and time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + COMPLAIN_EVERY_SECONDS
            logger.error("Could not accept a connection: %s", formatEvent(event))


def _allow_open_files() -> None:
    """Raise the open-file limit (often 1,024), since each socket uses a file. Windows has none."""
    with suppress(ImportError, ValueError, OSError):
        import resource  # noqa: PLC0415

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
