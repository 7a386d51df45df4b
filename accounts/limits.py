"""Rate limits, counted by allauth beside its own. `ACCOUNT_RATE_LIMITS` has the numbers."""

import math
import time
from datetime import timedelta

from allauth.core.internal.ratelimit import consume, get_cache_key, get_rates
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext

APP = "allauth.account"
SHORTEST_WAIT = timedelta(minutes=1)
"""allauth's own limits all run by the minute, apart from those that we look up."""


class TooOftenError(Exception):
    def __init__(self, wait: timedelta) -> None:
        super().__init__(wait)
        self.wait = wait


def count_against_limit(request: HttpRequest, action: str, *, key: object = "") -> None:
    if not consume(request, app=APP, action=action, key=str(key), limit_get=True):
        raise TooOftenError(wait_for(request, action, key=key))


def wait_for(request: HttpRequest, action: str, *, key: object = "") -> timedelta:
    """How long it is until an action's limits all have room again."""
    waits = [0.0]
    for rate in get_rates(app=APP, action=action):
        tries = cache.get(get_cache_key(request, app=APP, action=action, rate=rate, key=str(key)))
        if tries and len(tries) >= rate.amount:
            waits.append(min(tries) + rate.duration - time.time())
    return timedelta(seconds=max(waits))


def try_again_in(wait: timedelta) -> str:
    minutes = max(1, math.ceil(wait / timedelta(minutes=1)))
    line = ngettext("Try again in a minute.", "Try again in %(minutes)d minutes.", minutes)
    return line % {"minutes": minutes}


def too_often(request: HttpRequest, wait: timedelta | None = None) -> HttpResponse:
    """The answer to a request over a limit. allauth calls this too, with no `wait`."""
    if wait is None:
        is_signup = request.resolver_match and request.resolver_match.url_name == "account_signup"
        wait = wait_for(request, "signup") if is_signup else SHORTEST_WAIT
    response = render(request, "429.html", {"advice": try_again_in(wait)}, status=429)
    response["Retry-After"] = max(1, math.ceil(wait.total_seconds()))
    return response
