"""Handling mistyped or badly pasted links, expired forms, and bad requests."""

import re
from http import HTTPStatus
from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

from accounts.pages.links import page_before

LONGEST_LINK = 1000

_ADDRESS = re.compile(r"(?:/players/\w[\w '-]*|/[a-z0-9][a-z0-9_-]*(?:\.json)?)+")


class PastedLinkMiddleware(MiddlewareMixin):
    """Redirects a link that is not found because it has capitals, or stray text at its end."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_lost = response.status_code == HTTPStatus.NOT_FOUND and request.method in {"GET", "HEAD"}
        is_page = not isinstance(response, JsonResponse) and len(request.path) <= LONGEST_LINK
        if is_lost and is_page and (found := _ADDRESS.match(request.path.lower())):
            meant = found[0] if found[0].endswith(".json") else f"{found[0]}/"
            if meant != request.path and is_valid_path(meant):
                query = request.META.get("QUERY_STRING")
                return HttpResponseRedirect(f"{meant}?{query}" if query else meant)
        return response


class FormAddressMiddleware(MiddlewareMixin):
    """Redirects a GET of a POST-only address to the nearest parent address that exists.

    A browser can be sent to one after logging in again, or changing language on a refusal's page.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_form = response.status_code == HTTPStatus.METHOD_NOT_ALLOWED
        if is_form and request.method in {"GET", "HEAD"} and not isinstance(response, JsonResponse):
            above = (f"{path}/".replace("//", "/") for path in PurePosixPath(request.path).parents)
            return HttpResponseRedirect(next(filter(is_valid_path, above)))
        return response


def out_of_date(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The error page for a form whose CSRF token does not match the browser's cookie."""
    return render(request, "403_csrf.html", {"back": page_before(request)}, status=403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Render the 400 page without the request, which has no user yet if its Host was refused."""
    return HttpResponse(render_to_string("400.html"), status=400)
