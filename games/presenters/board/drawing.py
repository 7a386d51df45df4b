"""A train's layout as SVG, with its open ends and the ghosts of the legal moves.

The shapes hold little but numbers, and the same few recur at every table, so they are cached.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString

from accounts.language import cached_words
from accounts.language import gettext as _
from games.presenters import words
from games.presenters.board.layout import (
    NARROW,
    WIDE,
    Box,
    OpenEnd,
    Place,
    Shape,
    lay_out,
    opening_place,
)
from games.presenters.board.sprite import HALF, symbol
from games.rules import End, Move, Opening, Placement, SeatView, Train

SHAPES = (NARROW, WIDE)
MARKER_CORNER = -0.3 - 0.3j
CACHED_SHAPES = 4096
CACHED_TRAINS = 2048
_LAID = (Opening, Placement)


class Board(NamedTuple):
    description: str
    drawings: SafeString


class _Shared(NamedTuple):
    """What all of a table's viewers have in common, whatever their language."""

    opening_tag: str
    pieces: str
    ends: tuple[OpenEnd, ...]


def board_for(view: SeatView, *, is_live: bool = True, shapes: Sequence[Shape] = SHAPES) -> Board:
    """A view's board in each shape. The page's CSS shows whichever suits the room that it has."""
    laid = (move for _, move in reversed(view.history) if isinstance(move, _LAID))
    is_open = is_live and view.turn is not None
    return draw(view.train, shapes, is_open=is_open, last=next(laid, None), moves=view.legal_moves)


def draw(
    train: Train,
    shapes: Sequence[Shape],
    *,
    is_open: bool = True,
    last: Opening | Placement | None = None,
    moves: Sequence[Move] = (),
) -> Board:
    drawn = []
    for shape in shapes:
        opening_tag, pieces, ends = _without_ghosts(train, shape, is_open, last)
        ghosts = [_ghost_of(train, move, ends) for move in moves if isinstance(move, _LAID)]
        drawn += [opening_tag, pieces, *ghosts, "</svg>"]
    description, needs = _in_words(train, is_open)
    return Board(description, SafeString("".join(drawn) + needs))


@lru_cache(CACHED_TRAINS)
def _without_ghosts(
    train: Train, shape: Shape, is_open: bool, last: Opening | Placement | None
) -> _Shared:
    layout = lay_out(train, shape, is_open=is_open)
    pieces = [_slot(room, train.needs(room.end)) for room in layout.ends]
    on_top = last and layout.tiles.pop(last)
    pieces += starmap(_piece, layout.tiles.items())
    if last and on_top:
        pieces.append(f'<g class="last">{_piece(last, on_top)}{_outline(on_top.box)}</g>')
    opening_tag = f'<svg class="{shape.name}" viewBox="{_view_box(layout.view)}">'
    return _Shared(opening_tag, "".join(pieces), layout.ends)


@cached_words(CACHED_TRAINS)
def _in_words(train: Train, is_open: bool) -> tuple[str, str]:
    """The train for a screen reader, and the key to its ends."""
    chips = "".join(map(_chip, End, words.needs(train) if is_open else []))
    return _describe(train), f'<p class="needs">{chips}</p>'


@lru_cache(CACHED_SHAPES)
def _chip(end: End, need: str) -> str:
    return f'<span class="need end-{end}">{escape(need)}</span>'


def _describe(train: Train) -> str:
    if train.opening is None:
        return _("The train is empty.")
    tiles = [*(m.tile for m in reversed(train.left)), train.opening, *(m.tile for m in train.right)]
    listed = _("From the triangle to the square: %(tiles)s.") % {"tiles": words.tile_names(tiles)}
    return f"{listed} {words.spoken(words.both_needs(train))}"


def _units(*lengths: float) -> list[int]:
    return [round(length * HALF) for length in lengths]


def _at(x: float, y: float) -> str:
    return 'x="{}" y="{}"'.format(*_units(x, y))


@lru_cache(CACHED_SHAPES)
def _view_box(box: Box) -> str:
    return "{} {} {} {}".format(*_units(box.left, box.top, box.width, box.height))


@lru_cache(CACHED_SHAPES)
def _outline(box: Box) -> str:
    size = 'width="{}" height="{}"'.format(*_units(box.width, box.height))
    return f"<rect {_at(box.left, box.top)} {size}/>"


@lru_cache(CACHED_SHAPES)
def _piece(move: Opening | Placement, place: Place) -> str:
    one, other = move.tile if isinstance(move, Opening) else (move.touching, move.open)
    run, box = place.second - place.first, place.box
    first, second = (one, other) if run.real + run.imag > 0 else (other, one)
    return (
        f'<use href="#{symbol(first, second, upright=place.is_upright)}" {_at(box.left, box.top)}/>'
    )


def _marker(end: End, at: complex, scale: float = 1) -> str:
    x, y = _units(at.real, at.imag)
    return f'<use href="#end-{end}" transform="translate({x} {y}) scale({scale})"/>'


@lru_cache(CACHED_SHAPES)
def _slot(room: OpenEnd, needs: tuple[int, ...]) -> str:
    """An open end's free place, with the half that has to touch it, and its marker."""
    near, far = room.in_line
    pips = "p" if room.in_line.is_upright else "q"
    half = f'<use href="#{pips}{needs[0]}" {_at(near.real, near.imag)}/>' if len(needs) == 1 else ""
    return f'<g class="slot">{_outline(room.in_line.box)}{half}{_marker(room.end, far)}</g>'


def _ghost_of(train: Train, move: Opening | Placement, ends: Sequence[OpenEnd]) -> str:
    if isinstance(move, Opening):
        return _ghost(move, opening_place(train, move.tile), 0, None)
    room, tile = ends[move.end is End.RIGHT], move.tile
    if train.lies_across(tile):
        return _ghost(move, room.across, 0, None)
    is_second_way = move.touching > move.open and tile.is_matador
    return _ghost(move, room.in_line, room.beside if is_second_way else 0, move.open)


@lru_cache(CACHED_SHAPES)
def _ghost(move: Opening | Placement, lands: Place, aside: complex, leaves: int | None) -> str:
    """A move's ghost, with the half that it leaves open.

    A matador's second way round is shown `aside` from where it lands, and shifts there if chosen.
    """
    shown, shift, badge = lands.shifted(aside), "", ""
    if aside:
        shift = ' data-shift="{} {}"'.format(*_units(-aside.real, -aside.imag))
    if leaves is not None:
        at = "{} {}".format(*_units(shown.second.real, shown.second.imag))
        badge = f'<g transform="translate({at})"><circle r="45"/><text>{leaves}</text></g>'
    if isinstance(move, Placement):
        badge += _marker(move.end, shown.first + MARKER_CORNER, 0.75)
    return f'<g class="ghost" data-move="{move}"{shift}>{_piece(move, shown)}{badge}</g>'
