"""Gives each socket its browser's session."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings


class SessionMiddleware(BaseMiddleware):
    """Loads the session. Channels' version would also check every frame, to set a cookie."""

    async def __call__(
        self, scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
    ) -> None:
        key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        await self.inner(scope | {"session": session}, receive, send)
