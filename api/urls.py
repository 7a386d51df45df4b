from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.apps import apps
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI

from accounts.refusals import RefusedError
from api.callers import Token
from api.errors import Refusal, answer_errors, not_found, refuse
from api.token_page import tokens

View = Callable[..., HttpResponse]

api = NinjaAPI(title="Matador", version="1", urls_namespace="api", auth=Token(), docs_url=None)
answer_errors(api)
api.add_router("/me", "api.routes.me.router")
api.add_router("/tables", "api.routes.tables.router")
for name in ("players", *filter(apps.is_installed, ("puzzles", "clubs"))):
    api.add_router("", f"api.routes.{name}.router")


def _wrap_view(view: View) -> View:
    """Wrap a view to accept HEAD and to give 405 as JSON. Ninja's 405 skips the error handlers."""

    @never_cache
    @csrf_exempt
    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        method = request.method
        # Ninja does not support HEAD, so run it as a GET. The server leaves the body out.
        request.method = "GET" if method == "HEAD" else method
        response = view(request, **arguments)
        request.method = method
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
            return response
        refusal = refuse(RefusedError(Refusal.BAD_METHOD))
        refusal["Allow"] = response["Allow"].replace("GET", "GET, HEAD")
        return refusal

    return wrapped


_routes, _app, _namespace = api.urls
_wrapped_routes = [
    URLPattern(
        route.pattern,
        _wrap_view(not_found if route.name == "api-root" else route.callback),
        name=route.name,
    )
    for route in _routes
    if isinstance(route, URLPattern)
]

urlpatterns = [
    path("accounts/tokens/", tokens, name="tokens"),
    path("api/v1/", (_wrapped_routes, _app, _namespace)),
    re_path("^api/", _wrap_view(not_found)),
]
