"""Fast translation. Viewers differ in language, so translated text is cached by language."""

from collections.abc import Callable
from contextlib import nullcontext
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

CACHED_PHRASES = 4096

noted_language: ContextVar[str] = ContextVar("noted_language", default="")
"""A copy of the active language, set while a table is rendered, since Django's look-up is slow."""


def active_language() -> str:
    return noted_language.get() or translation.get_language() or settings.LANGUAGE_CODE


def cached_words(size: int = CACHED_PHRASES) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for a function whose result depends on the active language."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        by_language = cached_by_language(function, size)

        @wraps(function)
        def cached(*args: Any, **kwargs: Any) -> T:
            return by_language(noted_language.get() or active_language(), *args, **kwargs)

        return cached

    return decorate


def cached_by_language(function: Callable[..., T], size: int) -> Callable[..., T]:
    """Cache a function by language. The wrapper takes a language code as its first argument."""

    @lru_cache(size)
    @wraps(function)
    def by_language(language: str, /, *args: Any, **kwargs: Any) -> T:
        is_active = language == translation.get_language()
        with nullcontext() if is_active else translation.override(language):
            return function(*args, **kwargs)

    return by_language


# The cache saves 9% of a move's CPU.
gettext = cached_words()(translation.gettext)
