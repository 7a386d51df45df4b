"""Gives each socket its browser's session."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings


class SessionMiddleware(BaseMiddleware):
    """Channels' own looks at every frame sent, in case it can carry a cookie. None can."""

    async def __call__(
        self, scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
    ) -> None:
        key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        await self.inner(scope | {"session": session}, receive, send)
