"""Gives each socket its own language and time zone, as middleware does for each request."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from channels.middleware import BaseMiddleware
from django.http import HttpRequest
from django.utils import timezone, translation

ZONE_COOKIE = "zone"
"""Set by static/js/zone.js."""

_zones = cache(available_timezones)


def zone_in(cookies: Mapping[str, str]) -> str | None:
    """The time zone that a browser says it is in, if there is such a zone."""
    zone = cookies.get(ZONE_COOKIE)
    return zone if zone and zone in _zones() else None


class LocaleMiddleware(BaseMiddleware):
    """Activates what the browser asks for. It needs the cookies to have been read."""

    async def __call__(
        self, scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
    ) -> None:
        handshake = HttpRequest()
        handshake.COOKIES = scope["cookies"]
        accepted = dict(scope["headers"]).get(b"accept-language", b"")
        handshake.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        with (
            translation.override(translation.get_language_from_request(handshake)),
            timezone.override(zone_in(scope["cookies"])),
        ):
            await self.inner(scope, receive, send)
