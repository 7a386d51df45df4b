"""A train's layout as SVG, with its open ends and the ghosts of the legal moves.

The shapes hold little but numbers, and the same few recur at every table, so they are cached.
"""

from collections.abc import Sequence
from functools import lru_cache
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
CACHED_SHAPES = 4096
CACHED_TRAINS = 2048
_LAID = (Opening, Placement)


class Board(NamedTuple):
    description: str
    drawings: SafeString


class _Shared(NamedTuple):
    """What all of a table's viewers have in common."""

    description: str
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
    last: Move | None = None,
    moves: Sequence[Move] = (),
) -> Board:
    drawn = []
    for shape in shapes:
        description, opening_tag, pieces, ends = _without_ghosts(train, shape, is_open, last)
        ghosts = [_ghost_of(train, move, ends) for move in moves if isinstance(move, _LAID)]
        drawn += [opening_tag, pieces, *ghosts, "</svg>"]
    return Board(description, SafeString("".join(drawn)))


@cached_words(CACHED_TRAINS)
def _without_ghosts(train: Train, shape: Shape, is_open: bool, last: Move | None) -> _Shared:
    layout = lay_out(train, shape, is_open=is_open)
    pieces = [_slot(room, train.needs(room.end)) for room in layout.ends]
    pieces += [_piece(move, place) for move, place in layout.tiles if move != last]
    for move, place in layout.tiles:
        if move == last:
            pieces.append(f'<g class="last">{_piece(move, place)}{_outline(place.box)}</g>')
    opening_tag = f'<svg class="{shape.name}" viewBox="{_view_box(layout.view)}">'
    return _Shared(_describe(train), opening_tag, "".join(pieces), layout.ends)


def _describe(train: Train) -> str:
    if train.opening is None:
        return _("The train is empty.")
    tiles = [*(m.tile for m in reversed(train.left)), train.opening, *(m.tile for m in train.right)]
    listed = _("From left to right: %(tiles)s.") % {"tiles": words.tile_names(tiles)}
    return f"{listed} {words.both_needs(train)}"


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


@cached_words(CACHED_SHAPES)
def _slot(room: OpenEnd, needs: tuple[int, ...]) -> str:
    """An open end's free place, and the label that says what it needs."""

    def labelled(kind: str, box: Box, text: str) -> str:
        centre = _at(box.centre.real, box.centre.imag)
        return f'<g class="{kind}">{_outline(box)}<text {centre}>{escape(text)}</text></g>'

    letter = words.end_name(room.end)[0].upper()
    return labelled("slot", room.in_line.box, letter) + labelled(
        "need", room.label, words.need(needs)
    )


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
        badge = f'<g transform="translate({at})"><circle r="36"/><text>{leaves}</text></g>'
    return f'<g class="ghost" data-move="{move}"{shift}>{_piece(move, shown)}{badge}</g>'
