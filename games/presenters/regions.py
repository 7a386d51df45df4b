"""A page is a set of regions, each with one template that the page and every push share."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django.template import engines
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from jinja2 import Template

from accounts.language import in_language
from games.selectors.calls import Calls

Regions = dict[str, SafeString]

MOVE_REGIONS = ("state", "seats", "strip", "board", "turn", "hand")
FOLDED_REGIONS = ("log", "tracker")
"""A socket sends these only while its browser has them open."""
PLAY_REGIONS = (*MOVE_REGIONS, "summary")

_IN_JINJA = frozenset((*MOVE_REGIONS, *FOLDED_REGIONS, "chat", "said", "summary", "sheet"))
_ABSENT = dict.fromkeys(("page", "table", "scene", "exercise", "figure"))


def render_region(template: str, context: Mapping[str, Any]) -> SafeString:
    """One region, without its template's indentation, which would be a third of every frame."""
    lines = render_to_string(template, context).split("\n")
    return SafeString(" ".join(filter(None, map(str.strip, lines))))


def render_regions(names: Iterable[str], context: dict[str, Any], language: str = "") -> Regions:
    """Regions of the game's surface, in a language, or else in the one that is active."""
    shared = _jinja("state").new_context(context)

    def render() -> Regions:
        return {
            name: SafeString("".join(_jinja(name).root_render_func(shared)))
            if name in _IN_JINJA
            else render_region(f"table/{name}.html", context)
            for name in names
        }

    return in_language(language, render)


@cache
def _jinja(name: str) -> Template:
    template: Template = engines["jinja2"].env.get_template(f"{name}.html")  # type: ignore[attr-defined]
    # In place of Jinja's ChainMap, which it walks twice for each context.
    template.globals = {**template.globals, **_ABSENT}
    return template


def notice(message: str) -> Regions:
    """A short message over the table."""
    return render_regions(["notice"], {"message": message})


def call_regions(calls: Calls) -> Regions:
    return {
        name: render_region(f"calls/{name}.html", {"calls": calls}) for name in ("counts", "bar")
    }


def frame(regions: Regions) -> str:
    """HTML that makes htmx refill each region in place."""
    return "".join(
        [f'<div id="{name}" hx-swap-oob="innerHTML">{html}</div>' for name, html in regions.items()]
    )
