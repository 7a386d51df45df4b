"""Jinja, for the few regions that are drawn again for every viewer at every move.

With Django's own engine they took most of a move's time.
"""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from django.urls import NoReverseMatch, reverse
from django.utils.safestring import SafeString
from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from markupsafe import Markup

from accounts.language import gettext, ngettext, spoken_language
from games.presenters.board.sprite import tile_picture
from games.presenters.table.hand import choice, tile_key
from games.presenters.table.scores import arithmetic
from games.presenters.words import spoken, tile_name, why_nothing_fits

CACHED_PARTS = 8192
ESCAPED = frozenset(("part", "parts", "digits", "tenths"))
"""The filters that give only what a macro has escaped already, or a number."""


class Unindent(Extension):
    """Drops a template's line breaks and indentation as it loads."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "".join(map(str.strip, source.splitlines()))


class Compiler(CodeGenerator):
    """Leaves out the escaping of what the `ESCAPED` filters give, which costs more than they do."""

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        if isinstance(node, nodes.Filter) and node.name in ESCAPED:
            self.write("(")
        else:
            super()._output_child_pre(node, frame, finalize)


def _url(argument: str, name: str) -> str:
    """A route's address, which is empty if its app has been taken out."""
    try:
        return reverse(name, args=[argument])
    except NoReverseMatch:
        return ""


def environment(**options: Any) -> Environment:
    options |= {"autoescape": True, "extensions": ["jinja2.ext.i18n", Unindent]}
    made = Environment(**options)  # noqa: S701
    made.code_generator_class = Compiler
    made.install_gettext_callables(gettext, ngettext)  # type: ignore[attr-defined]
    # Jinja's own `_` looks `gettext` up again at each call.
    made.globals["_"] = gettext
    # A misspelt attribute is then an error, and not an empty string.
    made.getattr = getattr  # type: ignore[assignment]

    # Escaping a value costs more than finding the whole piece that it is in.
    @lru_cache(CACHED_PARTS)
    def draw(language: str, name: str, arguments: tuple[Any, ...]) -> Markup:
        drawn: Markup = getattr(made.get_template("parts.html").module, name)(*arguments)
        return drawn

    def part(name: str, *arguments: Any) -> Markup:
        return draw(spoken_language(), name, arguments)

    def parts(name: str, each: Iterable[tuple[Any, ...]]) -> SafeString:
        return SafeString("".join(map(partial(draw, spoken_language(), name), each)))

    made.filters.update(
        arithmetic=lambda result, rules: arithmetic(rules, result),
        choice=choice,
        digits="{:d}".format,
        key=tile_key,
        misfit=why_nothing_fits,
        name=tile_name,
        part=part,
        parts=parts,
        spoken=spoken,
        tenths="{:.1f}".format,
        tile=tile_picture,
        url=_url,
    )
    return made
