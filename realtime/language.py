"""Gives each socket its own language, as LocaleMiddleware does for each request."""

from collections.abc import Callable
from typing import Any

from channels.middleware import BaseMiddleware
from django.http import HttpRequest
from django.utils import translation


class LanguageMiddleware(BaseMiddleware):
    """Activates the language that the browser asks for. It needs the cookies to have been read."""

    async def __call__(
        self, scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
    ) -> None:
        handshake = HttpRequest()
        handshake.COOKIES = scope["cookies"]
        accepted = dict(scope["headers"]).get(b"accept-language", b"")
        handshake.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        with translation.override(translation.get_language_from_request(handshake)):
            await self.inner(scope, receive, send)
