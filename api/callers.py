"""Authenticating API callers by token, and applying their rate limits. Cookies are ignored."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts.models import User
from accounts.pages.limits import count_against_limit
from accounts.refusals import RefusedError
from api.errors import Refusal
from api.tokens import bearer_of


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        if (player := bearer_of(token)) is None:
            count_against_limit(request, "api_address")
            raise RefusedError(Refusal.BAD_TOKEN)
        count_against_limit(request, "api", key=player.pk)
        return player


def _anonymous(request: HttpRequest) -> bool:
    """Accept a request with no Authorization header. A malformed header is still refused."""
    count_against_limit(request, "api_address")
    return "Authorization" not in request.headers


ANYONE: list[Callable[[HttpRequest], object]] = [Token(), _anonymous]
TOKEN_IS_OPTIONAL: dict[str, Any] = {"security": [{}]}
"""The OpenAPI entry that marks the token as optional, for routes with `auth=ANYONE`."""


def caller(request: HttpRequest) -> User | None:
    found = getattr(request, "auth", None)
    return found if isinstance(found, User) else None


def account(request: HttpRequest) -> User:
    if (found := caller(request)) is None:
        raise RefusedError(Refusal.BAD_TOKEN)
    return found


def bot_account(request: HttpRequest) -> User:
    if not (found := account(request)).is_bot:
        raise RefusedError(Refusal.NOT_A_BOT)
    return found
