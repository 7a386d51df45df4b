"""Daphne, as `serve` runs it."""

import asyncio
import gc
from collections.abc import Callable
from typing import Any

from daphne import server
from daphne.endpoints import build_endpoint_description_strings
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred

from games.policy.limits import MESSAGE_LENGTH
from games.services.referee import referee

UNREAD_BYTES = 256 * 1024
CLOSE_RESTARTING = 4012
BYTES_A_CHARACTER = 4
# Young objects are walked less often than by default, and old ones, such as closed sockets, as
# often.
COLLECTION_THRESHOLDS = (7000, 5, 2)


class Server(server.Server):
    def __init__(
        self, application: Any, *, host: str, port: int, ready: Callable[[], None]
    ) -> None:
        def start() -> None:
            server.twisted_loop.call_soon(referee.start)
            server.twisted_loop.call_soon(ready)
            gc.freeze()
            gc.set_threshold(*COLLECTION_THRESHOLDS)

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

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Twisted would queue without end for a client that never reads."""
        await super().handle_reply(protocol, message)
        if isinstance(protocol, WebSocketProtocol) and _unsent(protocol.transport) > UNREAD_BYTES:
            protocol.transport.abortConnection()

    def kill_all_applications(self) -> Deferred[Any]:
        """Also tells browsers, and stops the referee. Daphne's fails on an idle connection."""
        running = []
        for protocol, details in self.connections.items():
            if isinstance(protocol, WebSocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(CLOSE_RESTARTING)
            if task := details.get("application_instance"):
                task.cancel()
                running.append(task)
        return Deferred.fromFuture(asyncio.gather(referee.stop(), *running, return_exceptions=True))


def _unsent(transport: Any) -> int:
    """Twisted has no public way to ask. tests/site/test_limits.py fails if this one changes."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)
