"""Rendering regions: the parts of a page that the server can replace one at a time.

Each region has one template, used for the full page and for live updates alike.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django.template import engines
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from jinja2.runtime import Macro

from accounts.words.language import active_language, noted_language
from games.selectors.header import Header

Regions = dict[str, SafeString]

MOVE_REGIONS = ("state", "seats", "strip", "board", "turn", "hand")
FOLDED_REGIONS = ("log", "tracker")
"""Collapsible regions. A socket sends each only while it is expanded in the browser."""
PLAY_REGIONS = (*MOVE_REGIONS, "summary")

_IN_JINJA = frozenset((*MOVE_REGIONS, *FOLDED_REGIONS, "chat", "said", "summary", "sheet"))


def render_region(template: str, context: Mapping[str, Any]) -> SafeString:
    """Render a Django template without its indentation, which would be a third of each frame."""
    lines = render_to_string(template, context).split("\n")
    return SafeString(" ".join(filter(None, map(str.strip, lines))))


def render_regions(names: Iterable[str], context: dict[str, Any], language: str = "") -> Regions:
    """Render the named regions of a table. Pass the active `language`, if known, to save time."""
    token, macros, regions = noted_language.set(language or active_language()), jinja_regions(), {}
    try:
        for name in names:
            if macro := macros.get(name):
                regions[name] = SafeString(macro(*map(context.get, macro.arguments)))
            else:
                regions[name] = render_region(f"table/{name}.html", context)
    finally:
        noted_language.reset(token)
    return regions


# The cache saves 6% of a move's CPU.
@cache
def jinja_regions() -> dict[str, Macro]:
    """The regions that Jinja draws. Each is a macro, which is cheaper to call than a template."""
    jinja = engines["jinja2"].env  # type: ignore[attr-defined]
    return {name: jinja.get_template(f"{name}.html").module.region for name in _IN_JINJA}


def notice(message: str) -> Regions:
    """The `notice` region: a short message shown on top of the table."""
    return render_regions(["notice"], {"message": message})


def header_regions(header: Header) -> Regions:
    return {
        name: render_region(f"header/{name}.html", {"header": header}) for name in ("counts", "bar")
    }


def frame(regions: Regions) -> str:
    """Join regions into a frame: the HTML that makes htmx refill each region in place."""
    return "".join(
        [f'<div id="{name}" hx-swap-oob="innerHTML">{html}</div>' for name, html in regions.items()]
    )
