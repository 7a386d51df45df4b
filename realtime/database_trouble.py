"""Closes a socket that meets a database failure. Its page then connects again."""

import logging
from collections.abc import Callable
from typing import Any

from channels.middleware import BaseMiddleware

from realtime.batching import OUTAGES

logger = logging.getLogger(__name__)


class DatabaseTroubleMiddleware(BaseMiddleware):
    async def __call__(
        self, scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
    ) -> None:
        try:
            await self.inner(scope, receive, send)
        except OUTAGES as error:
            # No traceback, since every page tries again every few seconds.
            logger.warning("A socket was closed, as the database failed: %r", error)
            await send({"type": "websocket.close"})
