"""Asking a worker a question for a page, within the asker's rate limit."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest
from django.middleware.csrf import get_token

from accounts.login.guests import current_player
from accounts.pages.limits import count_against_limit
from games.services import ask

T = TypeVar("T")


def asker(request: HttpRequest) -> object:
    """Who to count a request against: the player or, for a visitor, their browser."""
    get_token(request)
    return current_player(request) or request.META["CSRF_COOKIE"]


def answer_to(request: HttpRequest, work: Callable[..., T], *args: Any) -> T:
    """A worker's answer. Raises RefusedError if none comes."""
    count_against_limit(request, "analysis", key=asker(request))
    return ask(work, *args)
