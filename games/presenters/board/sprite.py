"""The SVG sprite of all the tiles. A page includes it once, and shows each tile with `<use>`."""

from functools import cache
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.presenters.words import tile_name
from games.rules import Tile
from games.rules.tiles import HIGHEST_HALF

HALF = 100
"""SVG units to a half of a tile."""
PIP_SPACING = 25

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_CENTRE = ((0, 0),)
# Pip positions for each number on an upright tile, where the six runs along the tile's length.
PIP_PATTERNS = (
    (),
    _CENTRE,
    _CORNERS[2:],
    _CORNERS[2:] + _CENTRE,
    _CORNERS,
    _CORNERS + _CENTRE,
    (*_CORNERS, (-1, 0), (1, 0)),
)


def symbol(first: int | str, second: int | str, *, upright: bool) -> str:
    """The sprite's id for the tile that has the half `first` at the top or on the left."""
    return f"{'v' if upright else 'h'}{first}{second}"


# The cache saves 16% of the CPU for a waiting room's page.
@cache
def sprite() -> SafeString:
    halves = range(HIGHEST_HALF + 1)
    context = {
        "pips": [
            "".join(f"M{x * PIP_SPACING} {y * PIP_SPACING}h.01" for x, y in pattern)
            for pattern in PIP_PATTERNS
        ],
        "faces": [
            (one, other, Tile.of(one, other).is_matador) for one in halves for other in halves
        ],
    }
    return mark_safe(" ".join(render_to_string("tiles/sprite.svg", context).split()))  # noqa: S308


def tile_picture(
    tile: Tile, *, upright: bool = True, named: bool = True, turned: bool = False
) -> SafeString:
    """One tile as inline SVG. Pass `named=False` inside a button that has its own label."""
    width, height = (HALF, 2 * HALF) if upright else (2 * HALF, HALF)
    label = f' role="img" aria-label="{escape(tile_name(tile))}"' if named else ""
    classes = "tile" if upright else "tile tile-flat"
    use = f'<use href="#{symbol(*sorted(tile, reverse=turned), upright=upright)}"/>'
    return SafeString(f'<svg{label} class="{classes}" viewBox="0 0 {width} {height}">{use}</svg>')
