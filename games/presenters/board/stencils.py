"""Stencils: the SVG of a train's layout, with placeholders for the numbers on the tiles.

The placeholders are for `str.format`: `{0}` and `{1}` are a tile's halves in the order that its
move names them, and `{2}` is the move.
"""

from functools import lru_cache
from typing import NamedTuple

from games.presenters.board.layout import Box, OpenEnd, Outline, Place, Shape, lay_out
from games.presenters.board.sprite import HALF, symbol
from games.rules import End, TileSet

MARKER_CORNER = -0.3 - 0.3j
CACHED_STENCILS = 2048


class EndStencil(NamedTuple):
    slot: str
    """The empty slot at an open end. Its placeholder takes `needed_half`, or ""."""
    needed_half: str
    ghost: str
    second_ghost: str
    """The ghost of a matador laid the other way round, which is shown beside `ghost`."""
    ghost_across: str


class Stencil(NamedTuple):
    opening_tag: str
    tiles: list[str]
    borders: list[str]
    """A border for each tile, which is drawn if that tile was the last to be played."""
    ends: list[EndStencil]


# The cache saves 29% of a move's CPU.
@lru_cache(CACHED_STENCILS)
def stencil_for(outline: Outline, shape: Shape, tile_set: TileSet, is_open: bool) -> Stencil:
    places, ends, view = lay_out(outline, shape, is_open=is_open)
    view_box = _in_units("{} {} {} {}", view.left, view.top, view.width, view.height)
    return Stencil(
        f'<svg class="{shape.name}" viewBox="{view_box}">',
        [_tile(place, tile_set) for place in places],
        [_border(place.box) for place in places],
        [_end(room, tile_set) for room in ends],
    )


def ghost(place: Place, tile_set: TileSet, *, marks: str = "", shift: str = "") -> str:
    """The SVG of a ghost: a preview of a tile in the place where a legal move would put it."""
    return f'<g class="ghost" data-move="{{2}}"{shift}>{_tile(place, tile_set)}{marks}</g>'


def _end(room: OpenEnd, tile_set: TileSet) -> EndStencil:
    (near, far), pips = room.in_line, "p" if room.in_line.is_upright else "q"
    beside = room.in_line.shifted(room.beside)
    # If the second ghost is chosen, the browser shifts it to where the tile really lands.
    shift = _in_units(' data-shift="{} {}"', -room.beside.real, -room.beside.imag)
    return EndStencil(
        slot=f'<g class="slot">{_border(room.in_line.box)}{{}}{_marker(room.end, far)}</g>',
        needed_half=f'<use href="#{pips}{{}}" {_at(near.real, near.imag)}/>',
        ghost=ghost(room.in_line, tile_set, marks=_marks(room.end, room.in_line)),
        second_ghost=ghost(beside, tile_set, marks=_marks(room.end, beside), shift=shift),
        ghost_across=ghost(room.across, tile_set, marks=_corner_marker(room.end, room.across)),
    )


def _marks(end: End, place: Place) -> str:
    """A ghost's marks: the number that it would leave open, and the marker of its end."""
    at = _in_units("{} {}", place.second.real, place.second.imag)
    badge = f'<g transform="translate({at})"><circle r="45"/><text>{{1}}</text></g>'
    return badge + _corner_marker(end, place)


def _corner_marker(end: End, place: Place) -> str:
    return _marker(end, place.first + MARKER_CORNER, 0.75)


def _marker(end: End, centre: complex, scale: float = 1) -> str:
    at = _in_units("{} {}", centre.real, centre.imag)
    return f'<use href="#end-{end}" transform="translate({at}) scale({scale})"/>'


def _tile(place: Place, tile_set: TileSet) -> str:
    run, box = place.second - place.first, place.box
    halves = ("{0}", "{1}") if run.real + run.imag > 0 else ("{1}", "{0}")
    name = symbol(*halves, tile_set, upright=place.is_upright)
    return f'<use href="#{name}" {_at(box.left, box.top)}/>'


def _border(box: Box) -> str:
    size = _in_units('width="{}" height="{}"', box.width, box.height)
    return f"<rect {_at(box.left, box.top)} {size}/>"


def _at(x: float, y: float) -> str:
    return f'x="{round(x * HALF)}" y="{round(y * HALF)}"'


def _in_units(text: str, *lengths: float) -> str:
    """Format `text` with `lengths`, converted from halves of a tile to SVG units."""
    return text.format(*[round(length * HALF) for length in lengths])
