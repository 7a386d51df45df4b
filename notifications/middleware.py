from contextlib import suppress

from django.db import DatabaseError
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

from accounts.login.guests import current_player
from accounts.pages.htmx import is_htmx
from notifications.services import mark_read


class ReadOnVisitMiddleware(MiddlewareMixin):
    """Marks a player's notifications as read when the player opens the page that they link to."""

    def process_view(self, request: HttpRequest, *args: object) -> None:
        is_visit = request.method == "GET" and not is_htmx(request)
        # Django would answer an error here with a 500. A database that is full can still be read.
        with suppress(DatabaseError):
            if is_visit and (player := current_player(request)):
                mark_read(player.pk, link=escape_uri_path(request.path))
