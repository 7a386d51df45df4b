"""Sessions that are renewed once a day, and what is answered when one cannot be saved."""

from http import HTTPStatus

from django import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from matador_site.middleware.responses import database_trouble

SEEN_ON_KEY = "seen_on"


class RenewingSessionMiddleware(SessionMiddleware):
    """Saves a session once a day to put off its expiry. A guest who loses it loses everything."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, today = request.session, timezone.now().date().isoformat()
        must_be_saved = session.modified
        was_loaded = session.accessed and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
        if was_loaded and session.keys() and session.get(SEEN_ON_KEY) != today:
            session[SEEN_ON_KEY] = today
        try:
            return super().process_response(request, response)
        except (SessionInterrupted, db.OperationalError) as error:
            if not must_be_saved:
                # The renewal can wait, so pages still work while the database is full.
                patch_vary_headers(response, ["Cookie"])
                return response
            if outage := _outage_behind(error):
                return database_trouble(request, outage)
            raise


def _outage_behind(error: BaseException | None) -> db.OperationalError | None:
    """Django reports any failure to update a session as if the session had been deleted."""
    while error and not isinstance(error, db.OperationalError):
        error = error.__context__
    return error if isinstance(error, db.OperationalError) else None
