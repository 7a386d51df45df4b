"""Jinja setup for the regions drawn at every move, where Django's engine takes most of the time."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, cycle
from typing import Any

from django.urls import NoReverseMatch, reverse
from django.utils.safestring import SafeString
from django.utils.translation import ngettext
from jinja2 import Environment
from jinja2.ext import Extension
from markupsafe import Markup

from accounts.words.language import active_language, cached_by_language, gettext
from games.presenters.board.sprite import tile_backs, tile_picture
from games.presenters.faces import face_picture
from games.presenters.table.hand import choice, tile_key
from games.presenters.table.scores import arithmetic
from games.presenters.table.seats import SeatCard
from games.presenters.words import needs, spoken, tile_name, why_nothing_fits

CACHED_PARTS = 32_768


class Unindent(Extension):
    """Drops a template's line breaks and indentation as it loads."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "".join(map(str.strip, source.splitlines()))


def _url(argument: str, name: str) -> str:
    """The URL of the route `name`, or "" if the app that has the route is not installed."""
    try:
        return reverse(name, args=[argument])
    except NoReverseMatch:
        return ""


def environment(**options: Any) -> Environment:
    options |= {"autoescape": True, "extensions": ["jinja2.ext.i18n", Unindent]}
    env = Environment(**options)  # noqa: S701
    env.install_gettext_callables(gettext, ngettext)  # type: ignore[attr-defined]
    # Skip Jinja's own `_`, which looks `gettext` up again at each call.
    env.globals["_"] = gettext
    # Python's `getattr` makes a misspelt attribute an error, instead of an empty string.
    env.getattr = getattr  # type: ignore[assignment]

    def draw_part(name: str, arguments: tuple[Any, ...]) -> Markup:
        drawn: Markup = getattr(env.get_template("parts.html").module, name)(*arguments)
        return drawn

    # The cache saves 40% of a move's CPU.
    draw = cached_by_language(draw_part, CACHED_PARTS)

    def part(name: str, *arguments: Any) -> Markup:
        return draw(active_language(), name, arguments)

    def parts(name: str, each: Iterable[tuple[Any, ...]]) -> SafeString:
        return SafeString("".join(map(partial(draw, active_language(), name), each)))

    def seats(cards: Iterable[SeatCard]) -> SafeString:
        names, arguments = cycle(SeatCard._fields), chain.from_iterable(cards)
        return SafeString("".join(map(partial(draw, active_language()), names, arguments)))

    env.filters.update(
        arithmetic=lambda result, rules: arithmetic(rules, result),
        backs=tile_backs,
        choice=choice,
        face=face_picture,
        key=tile_key,
        misfit=why_nothing_fits,
        name=tile_name,
        needs=needs,
        part=part,
        parts=parts,
        seats=seats,
        spoken=spoken,
        tenths="{:.1f}".format,
        tile=tile_picture,
        url=_url,
    )
    return env
