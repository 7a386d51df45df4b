"""Keeps other sites from opening a socket with a player's cookies."""

from collections.abc import Callable
from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOriginMiddleware(BaseMiddleware):
    """Refuses a socket from another origin.

    Channels' own validator ignores the port, and lets anything in when any host is allowed.
    """

    async def __call__(
        self, scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
    ) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        host = headers.get(b"host", "")
        is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        # Browsers always send an origin. A client that sends none has only its own cookies.
        is_our_origin = headers.get(b"origin") in {None, f"http://{host}", f"https://{host}"}
        application = self.inner if is_our_host and is_our_origin else WebsocketDenier()
        await application(scope, receive, send)
