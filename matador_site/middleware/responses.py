"""The Content-Security-Policy header, and the error page for database failures."""

import logging

from django import db
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

RETRY_SECONDS = 30
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django's debug pages have inline styles and scripts.
        if not (settings.DEBUG and response.status_code in {404, 500}):
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response


class DatabaseTroubleMiddleware(MiddlewareMixin):
    """Answers 503 rather than 500 when the database is full, locked or unreachable."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Load the session and user early, since `process_exception` sees only a view's errors."""
        try:
            bool(request.user.is_authenticated)
        except db.OperationalError as error:
            return database_trouble(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return database_trouble(request, error) if isinstance(error, db.OperationalError) else None


def database_trouble(request: HttpRequest, error: db.OperationalError) -> HttpResponse:
    logger.error("%s %r: the database failed: %r", request.method, request.path, error)
    # Render without the request, since the page's banners would need the database.
    page = render_to_string("503.html")
    return HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
