"""What each request does for its visitor."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.limits import TooOftenError, too_often
from realtime.locale import zone_in

SEEN_ON_KEY = "seen_on"


class VisitorMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        """Use the visitor's time zone, and renew their session once a day."""
        zone = zone_in(request.COOKIES)
        timezone.activate(zone) if zone else timezone.deactivate()
        # A session lasts from when it was last written, and it is all that a guest has.
        today = timezone.now().date().isoformat()
        if request.session.keys() and request.session.get(SEEN_ON_KEY) != today:
            request.session[SEEN_ON_KEY] = today

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return too_often(request, error.wait) if isinstance(error, TooOftenError) else None
