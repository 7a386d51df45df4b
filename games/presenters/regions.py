"""A page is a set of regions, each with one template that the page and every push share."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

Regions = dict[str, SafeString]

PLAY_REGIONS = ("state", "seats", "strip", "board", "turn", "hand", "summary")


def render_region(template: str, context: Mapping[str, Any]) -> SafeString:
    """Without the template's indentation, which would be a third of every frame."""
    lines = render_to_string(template, context).split("\n")
    return mark_safe(" ".join(filter(None, map(str.strip, lines))))  # noqa: S308


def render_regions(names: Iterable[str], context: Mapping[str, Any]) -> Regions:
    return {name: render_region(f"table/{name}.html", context) for name in names}


def notice(message: str, *, move: str = "") -> Regions:
    """With a move, the table points it out too."""
    return render_regions(["notice"], {"message": message, "move": move})


def standing_banner(message: str) -> Regions:
    return {"standing": render_region("account/standing_banner.html", {"notice": message})}


def frame(regions: Regions) -> SafeString:
    """HTML that makes htmx refill each region in place."""
    return format_html_join("", '<div id="{}" hx-swap-oob="innerHTML">{}</div>', regions.items())
