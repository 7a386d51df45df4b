"""Middleware for rate limits, and for the visitor's language and time zone."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from accounts.pages.limits import TooOftenError, count_against_limit
from accounts.words.language import active_language
from realtime.locale import zone_in

ALLAUTH_LIMITS = {
    "account_signup": "signup",
    "account_login": "login",
    "account_reauthenticate": "reauthenticate",
    "account_change_password": "change_password",
    "account_set_password": "change_password",
    "account_reset_password_from_key": "use_reset_link",
    "account_email": "manage_email",
}
"""The rate limit that a form counts against, for each of allauth's routes."""


class RateLimitMiddleware(MiddlewareMixin):
    """Applies the rate limits to allauth's forms, and answers any request that is over a limit."""

    def process_view(self, request: HttpRequest, *args: object) -> HttpResponse | None:
        route = request.resolver_match and request.resolver_match.url_name
        action = ALLAUTH_LIMITS.get(route or "")
        # allauth sends a visitor away from the other forms, whose limits are for each account.
        applies = request.user.is_authenticated or action in {"signup", "login", "use_reset_link"}
        if action and applies and request.method not in {"GET", "HEAD"}:
            try:
                count_against_limit(request, action, key=request.user.pk)
            except TooOftenError as error:
                return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOftenError):
            return None
        response = render(request, "429.html", {"advice": error.advice}, status=429)
        response["Retry-After"] = error.retry_after
        return response


class VisitorMiddleware:
    """Activates the visitor's language and time zone.

    It is synchronous and listed last, which makes Django run all the middleware on the request's
    thread. Otherwise each middleware would switch to that thread twice.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            _use_language_of(request.user)
        with timezone.override(zone_in(request.COOKIES)):
            return self.get_response(request)


def _use_language_of(player: User) -> None:
    """Activate the player's chosen language. With none, save the browser's, for mail and pushes."""
    if player.language in dict(settings.LANGUAGES):
        translation.activate(player.language)
    elif player.browser_language != active_language():
        with suppress(DatabaseError):
            User.objects.filter(pk=player.pk).update(browser_language=active_language())
