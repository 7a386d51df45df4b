"""The SVG sprite of all the tiles. A page includes it once, and shows each tile with `<use>`."""

from functools import cache
from html import escape
from itertools import product

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.presenters.words import tile_name
from games.rules import Tile, TileSet

HALF = 100
"""SVG units to a half of a tile."""
PIP_SPACING = 25
MOST_BACKS = 21
"""A hand or a pile of more tiles than this looks no larger. Its number is written beside it."""

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_CENTRE = ((0, 0),)
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_RING = (*_SIX, (0, -1), (0, 1))
_FLOWER = (*((x * 0.56, y) for x, y in _CORNERS), (-1.12, 0), (1.12, 0), *_CENTRE)
# Pip positions for each number on an upright tile, where the six runs along the tile's length.
# The seven is round, the eight is hollow and the nine is full, so nobody has to count them.
PIP_PATTERNS = (
    (),
    _CENTRE,
    _CORNERS[2:],
    _CORNERS[2:] + _CENTRE,
    _CORNERS,
    _CORNERS + _CENTRE,
    _SIX,
    _FLOWER,
    _RING,
    _RING + _CENTRE,
)
# A tile has an id for each set, because the two sets have different matadors.
_ID_ENDINGS = {TileSet.DOUBLE_SIX: "", TileSet.DOUBLE_NINE: "n"}


def symbol(first: int | str, second: int | str, tile_set: TileSet, *, upright: bool) -> str:
    """The sprite's id for the tile that has the half `first` at the top or on the left."""
    return f"{'v' if upright else 'h'}{first}{second}{_ID_ENDINGS[tile_set]}"


# The cache saves 16% of the CPU for a waiting room's page.
@cache
def sprite(*sets: TileSet) -> SafeString:
    context = {
        "pips": [
            "".join(f"M{x * PIP_SPACING:g} {y * PIP_SPACING}h.01" for x, y in PIP_PATTERNS[half])
            for half in max(sets).halves
        ],
        "faces": [
            (one, other, _ID_ENDINGS[tile_set], Tile.of(one, other) in tile_set.matadors)
            for tile_set in sets
            for one, other in product(tile_set.halves, repeat=2)
        ],
    }
    return mark_safe(" ".join(render_to_string("tiles/sprite.svg", context).split()))  # noqa: S308


def tile_picture(
    tile: Tile, tile_set: TileSet, *, upright: bool = True, named: bool = True, turned: bool = False
) -> SafeString:
    """One tile as inline SVG. Pass `named=False` inside a button that has its own label."""
    width, height = (HALF, 2 * HALF) if upright else (2 * HALF, HALF)
    label = f' role="img" aria-label="{escape(tile_name(tile, tile_set))}"' if named else ""
    classes = "tile" if upright else "tile tile-flat"
    first, second = sorted(tile, reverse=turned)
    use = f'<use href="#{symbol(first, second, tile_set, upright=upright)}"/>'
    return SafeString(f'<svg{label} class="{classes}" viewBox="0 0 {width} {height}">{use}</svg>')


def tile_backs(count: int) -> SafeString:
    """Face-down tiles, which the style sheet draws."""
    return SafeString("<i></i>" * min(count, MOST_BACKS))
