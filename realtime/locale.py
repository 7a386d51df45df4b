"""Gives each socket its own language and time zone, as middleware does for each request."""

from collections.abc import Callable, Mapping
from typing import Any
from zoneinfo import available_timezones

from channels.middleware import BaseMiddleware
from django.http import HttpRequest, parse_cookie
from django.utils import timezone, translation

ZONE_COOKIE = "zone"
"""Set by static/js/zone.js."""

_ZONES = available_timezones()


def zone_in(cookies: Mapping[str, str]) -> str | None:
    """The time zone that a browser says it is in, if there is such a zone."""
    zone = cookies.get(ZONE_COOKIE)
    return zone if zone and zone in _ZONES else None


def language_in(headers: Mapping[bytes, bytes]) -> str:
    """The language that a request asks for, given its raw ASGI headers."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)


class LocaleMiddleware(BaseMiddleware):
    """Activates the browser's language and time zone. It must run after the cookie middleware."""

    async def __call__(
        self, scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
    ) -> None:
        with (
            translation.override(language_in(dict(scope["headers"]))),
            timezone.override(zone_in(scope["cookies"])),
        ):
            await self.inner(scope, receive, send)
