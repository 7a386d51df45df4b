"""A form that is submitted twice is carried out once, and both requests get the same response."""

import time
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

REMEMBERED_SECONDS = 5
PATIENCE_SECONDS = 15
LOOK_AGAIN_SECONDS = 0.05
UNDER_WAY = "under way"


class RepeatedPressMiddleware:
    """Detects a repeated form by its URL, cookies and body. Each page has a different CSRF token.

    A program may mean to send the same request twice. So a request that is not from a browser is a
    repeat only if the first response set a new session cookie, which the program clearly missed.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_form = request.method == "POST" and settings.CSRF_COOKIE_NAME in request.COOKIES
        if not is_form or "HX-Request" in request.headers:
            return self.get_response(request)
        key = _key(request)
        if answer := _first_answer(key):
            return answer
        response = self.get_response(request)
        is_browser = "Origin" in request.headers and "text/html" in request.headers.get(
            "Accept", ""
        )
        name = settings.SESSION_COOKIE_NAME
        is_new = name in response.cookies and response.cookies[name].value != request.COOKIES.get(
            name
        )
        if isinstance(response, HttpResponseRedirect) and (is_browser or is_new):
            cache.set(key, response, REMEMBERED_SECONDS)
        else:
            cache.delete(key)
        return response


def _key(request: HttpRequest) -> str:
    names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
    press = [request.get_full_path(), request.body, *map(request.COOKIES.get, names)]
    return "press:" + salted_hmac("press", repr(press), algorithm="sha256").hexdigest()


def _first_answer(key: str) -> HttpResponse | None:
    """Wait for an identical earlier request's response, or return None if this is the first."""
    while not cache.add(key, UNDER_WAY, PATIENCE_SECONDS):
        if isinstance(answer := cache.get(key), HttpResponse):
            return answer
        time.sleep(LOOK_AGAIN_SECONDS)
    return None
