"""A page is a set of regions, each with one template that the page and every push share."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django.template import engines
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from jinja2 import Template

from accounts.language import in_language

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


def render_regions(names: Iterable[str], context: Mapping[str, Any], language: str = "") -> Regions:
    """Regions of the game's surface, in a language, or else in the one that is active."""
    first = _jinja("state")
    shared = first.new_context({**first.environment.globals, **_ABSENT, **context}, shared=True)

    def render(name: str) -> SafeString:
        if name in _IN_JINJA:
            return SafeString("".join(_jinja(name).root_render_func(shared)))
        return render_region(f"table/{name}.html", context)

    return in_language(language, lambda: {name: render(name) for name in names})


@cache
def _jinja(name: str) -> Template:
    template: Template = engines["jinja2"].env.get_template(f"{name}.html")  # type: ignore[attr-defined]
    return template


def notice(message: str, *, move: str = "") -> Regions:
    """A short message over the table, which also points out a move if it is given one."""
    return render_regions(["notice"], {"message": message, "move": move})


def banners(standing: str, notification: object) -> Regions:
    return {
        "standing": render_region("account/standing_banner.html", {"notice": standing}),
        "notification": render_region("notifications/banner.html", {"notification": notification}),
    }


def frame(regions: Regions) -> SafeString:
    """HTML that makes htmx refill each region in place."""
    parts = (
        f'<div id="{name}" hx-swap-oob="innerHTML">{html}</div>' for name, html in regions.items()
    )
    return SafeString("".join(parts))
