"""Rate limits, counted by allauth beside its own. `ACCOUNT_RATE_LIMITS` has the numbers."""

from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin


class TooOftenError(Exception):
    pass


def count_against_limit(request: HttpRequest, action: str, *, key: object = "") -> None:
    if not ratelimit.consume(request, action=action, key=str(key)):
        raise TooOftenError


class TooOftenMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return render(request, "429.html", status=429) if isinstance(error, TooOftenError) else None
