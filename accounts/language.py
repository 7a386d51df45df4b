"""Each viewer has a language, so whatever keeps words keeps them by language."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

CACHED_PHRASES = 4096

# Asking Django costs several times a cached phrase, and one drawing of a table needs dozens.
_spoken: ContextVar[str] = ContextVar("spoken")


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


spoken_language = _spoken.get
"""The language in which `in_language` is running. Outside it, this raises."""


def in_language(language: str, work: Callable[[], T]) -> T:
    """Do some wording in this language, or else in the one that is active."""
    active = active_language()
    token = _spoken.set(language or active)
    try:
        if language in {"", active}:
            return work()
        with translation.override(language):
            return work()
    finally:
        _spoken.reset(token)


def cached_words(size: int = CACHED_PHRASES) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache`, with the language in the key."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(size)
        def by_language(language: str, /, *args: Any, **kwargs: Any) -> T:
            return function(*args, **kwargs)

        @wraps(function)
        def cached(*args: Any, **kwargs: Any) -> T:
            return by_language(_spoken.get("") or active_language(), *args, **kwargs)

        return cached

    return decorate


gettext = cached_words()(translation.gettext)
ngettext = cached_words()(translation.ngettext)
