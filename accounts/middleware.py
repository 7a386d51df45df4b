"""What each request does for its visitor."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.language import active_language
from accounts.limits import TooOftenError, too_often
from accounts.models import User
from realtime.locale import zone_in

SEEN_ON_KEY = "seen_on"


class VisitorMiddleware:
    """Uses the visitor's language and time zone, renews their session, and tells them of a limit.

    It is synchronous and comes last, so that all the middleware runs on the request's own thread,
    and not with two visits to it each.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        _renew(request.session)
        if request.user.is_authenticated:
            _speak_to(request.user)
        with timezone.override(zone_in(request.COOKIES)):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return too_often(request, error.wait) if isinstance(error, TooOftenError) else None


def _speak_to(player: User) -> None:
    """Use the language that is kept on an account, or else note the browser's for its mail."""
    if player.language in dict(settings.LANGUAGES):
        translation.activate(player.language)
    elif player.browser_language != active_language():
        with suppress(DatabaseError):
            User.objects.filter(pk=player.pk).update(browser_language=active_language())


def _renew(session: SessionBase) -> None:
    """Write a session once a day. It lasts from its last write, and is all that a guest has."""
    today = timezone.now().date().isoformat()
    if session.keys() and session.get(SEEN_ON_KEY) != today:
        session[SEEN_ON_KEY] = today
        try:
            session.save()
        except UpdateError:
            # A database that cannot be written can still be read.
            session.modified = False
