from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

from accounts.login.guests import current_player
from accounts.pages.htmx import wants_frame
from notifications.services import mark_read


class ReadOnVisitMiddleware(MiddlewareMixin):
    """Marks a player's notifications as read when the player opens the page that they link to."""

    def process_view(self, request: HttpRequest, *args: object) -> None:
        is_visit = request.method == "GET" and not wants_frame(request)
        if is_visit and (player := current_player(request)):
            mark_read(player.pk, link=escape_uri_path(request.path))
