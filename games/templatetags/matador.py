from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.presenters.board import figures, sprite
from games.presenters.regions import render_regions
from games.presenters.table.scores import MINUS
from games.rules import Tile, parse_tile

register = template.Library()


@register.simple_tag
def tile_sprite() -> SafeString:
    return sprite.sprite()


@register.simple_tag
def tile(
    value: Tile | str, *, upright: bool = True, named: bool = True, turned: bool = False
) -> SafeString:
    """Draw a tile: `{% tile "2-5" upright=False %}`. The page must have `{% tile_sprite %}`."""
    parsed = parse_tile(value) if isinstance(value, str) else value
    return sprite.tile_picture(parsed, upright=upright, named=named, turned=turned)


@register.simple_tag
def train_figure(moves: str, *, crosswise: bool = False) -> SafeString:
    return render_regions(["board"], {"figure": figures.figure(moves, crosswise=crosswise)})[
        "board"
    ]


@register.filter
def signed(change: int) -> str:
    return f"{change:+d}".replace("-", MINUS) if change else "±0"


@register.filter
def gain_or_loss(change: int) -> SafeString:
    """A number with its sign, coloured as a gain or a loss."""
    kind = "loss" if change < 0 else "gain" if change else ""
    return format_html('<span class="{}">{}</span>', kind, signed(change))
