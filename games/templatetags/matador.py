from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.presenters.board import figures, sprite
from games.presenters.faces import face_picture
from games.presenters.regions import render_regions
from games.presenters.table.about import book_tag
from games.presenters.table.scores import MINUS
from games.rules import Rules, Tile, TileSet, parse_tile

register = template.Library()


@register.simple_tag
def tile_sprite(tile_set: int = TileSet.DOUBLE_SIX) -> SafeString:
    return sprite.sprite(TileSet(tile_set))


@register.simple_tag
def sprite_of_every_set() -> SafeString:
    return sprite.sprite(*TileSet)


@register.simple_tag
def tile(value: Tile | str, tile_set: int = TileSet.DOUBLE_SIX, **options: bool) -> SafeString:
    """One tile: `{% tile "2-5" rules.set upright=False %}`. The page needs the set's sprite."""
    parsed = parse_tile(value) if isinstance(value, str) else value
    return sprite.tile_picture(parsed, TileSet(tile_set), **options)


@register.simple_tag
def train_figure(moves: str, rules: Rules | None = None) -> SafeString:
    figure = figures.figure(moves, rules or Rules())
    return render_regions(["board"], {"figure": figure})["board"]


register.filter(book_tag)
register.filter("face", face_picture)


@register.filter
def signed(change: int) -> str:
    return f"{change:+d}".replace("-", MINUS) if change else "±0"


@register.filter
def gain_or_loss(change: int) -> SafeString:
    """A number with its sign, coloured as a gain or a loss."""
    kind = "loss" if change < 0 else "gain" if change else ""
    return format_html('<span class="{}">{}</span>', kind, signed(change))
