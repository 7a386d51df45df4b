"""A train's layout as SVG, with its open ends and the ghosts of the legal moves.

The shapes hold nothing but numbers, and the same few recur at every table, so they are cached.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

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
from games.rules import Move, Opening, Placement, SeatView, Train

SHAPES = (NARROW, WIDE)
CACHED_SHAPES = 4096
CACHED_TRAINS = 256


class Slot(NamedTuple):
    outline: SafeString
    centre: SafeString
    label_outline: SafeString
    label_centre: SafeString
    letter: str
    label: str


class Ghost(NamedTuple):
    move: str
    piece: SafeString
    shift: str
    """How far it moves if chosen. A matador's second way round is shown beside its place."""
    leaves: int | None
    badge: str


class Drawing(NamedTuple):
    shape: str
    view: str
    pieces: SafeString
    last: SafeString | None
    slots: list[Slot]
    ghosts: list[Ghost]


class Board(NamedTuple):
    description: str
    drawings: list[Drawing]


def board_for(view: SeatView, *, is_live: bool = True, shapes: Sequence[Shape] = SHAPES) -> Board:
    """A view's board in each shape. The page's CSS shows whichever suits the room that it has."""
    laid = (move for _, move in reversed(view.history) if isinstance(move, Opening | Placement))
    last, is_open = next(laid, None), is_live and view.turn is not None
    drawings = [
        draw(view.train, shape, is_open=is_open, last=last, moves=view.legal_moves)
        for shape in shapes
    ]
    return Board(describe(view.train), drawings)


@cached_words(size=CACHED_TRAINS)
def describe(train: Train) -> str:
    if train.opening is None:
        return _("The train is empty.")
    tiles = [*(m.tile for m in reversed(train.left)), train.opening, *(m.tile for m in train.right)]
    listed = _("From left to right: %(tiles)s.") % {"tiles": ", ".join(map(words.tile_name, tiles))}
    return f"{listed} {words.both_needs(train)}"


def draw(
    train: Train,
    shape: Shape,
    *,
    is_open: bool = True,
    last: Move | None = None,
    moves: Sequence[Move] = (),
) -> Drawing:
    drawing, ends = _without_ghosts(train, shape, is_open, last)
    ghosts = [
        _ghost(move, *_ghost_places(train, move, ends))
        for move in moves
        if isinstance(move, Opening | Placement)
    ]
    return drawing._replace(ghosts=ghosts) if ghosts else drawing


@cached_words(size=CACHED_TRAINS)
def _without_ghosts(
    train: Train, shape: Shape, is_open: bool, last: Move | None
) -> tuple[Drawing, tuple[OpenEnd, ...]]:
    """What all of a table's viewers share."""
    layout = lay_out(train, shape, is_open=is_open)
    pieces, latest = [], None
    for move, place in layout.tiles:
        piece = _piece(*_halves(move), place)
        if move == last:
            latest = SafeString(piece + _outline(place.box))
        else:
            pieces.append(piece)
    slots = [
        _slot(room, words.end_name(room.end), words.need(train, room.end)) for room in layout.ends
    ]
    drawn = SafeString("".join(pieces))
    return Drawing(shape.name, _view_box(layout.view), drawn, latest, slots, []), layout.ends


def _halves(move: Opening | Placement) -> tuple[int, int]:
    return move.tile if isinstance(move, Opening) else (move.touching, move.open)


def _units(*lengths: float) -> list[int]:
    return [round(length * HALF) for length in lengths]


def _at(x: float, y: float) -> SafeString:
    return SafeString('x="{}" y="{}"'.format(*_units(x, y)))


@lru_cache(CACHED_SHAPES)
def _view_box(box: Box) -> str:
    return "{} {} {} {}".format(*_units(box.left, box.top, box.width, box.height))


@lru_cache(CACHED_SHAPES)
def _outline(box: Box) -> SafeString:
    size = 'width="{}" height="{}"'.format(*_units(box.width, box.height))
    return SafeString(f"<rect {_at(box.left, box.top)} {size}/>")


@lru_cache(CACHED_SHAPES)
def _piece(one: int, other: int, place: Place) -> SafeString:
    run, box = place.second - place.first, place.box
    first, second = (one, other) if run.real + run.imag > 0 else (other, one)
    name = symbol(first, second, upright=place.is_upright)
    return SafeString(f'<use href="#{name}" {_at(box.left, box.top)}/>')


@lru_cache(CACHED_SHAPES)
def _slot(room: OpenEnd, name: str, label: str) -> Slot:
    place, tag = room.in_line.box, room.label
    return Slot(
        outline=_outline(place),
        centre=_at(place.centre.real, place.centre.imag),
        label_outline=_outline(tag),
        label_centre=_at(tag.centre.real, tag.centre.imag),
        letter=name[0].upper(),
        label=label,
    )


def _ghost_places(
    train: Train, move: Opening | Placement, ends: Sequence[OpenEnd]
) -> tuple[Place, complex, int | None]:
    """Where a ghost lands, how far from there it is shown, and the half that it leaves open."""
    if isinstance(move, Opening):
        return opening_place(train, move.tile), 0, None
    room, tile = next(room for room in ends if room.end is move.end), move.tile
    if train.lies_across(tile):
        return room.across, 0, None
    is_second_way = tile.is_matador and move.touching > move.open
    return room.in_line, room.beside if is_second_way else 0, move.open


@lru_cache(CACHED_SHAPES)
def _ghost(move: Opening | Placement, lands: Place, aside: complex, leaves: int | None) -> Ghost:
    shown = lands.shifted(aside)
    return Ghost(
        move=str(move),
        piece=_piece(*_halves(move), shown),
        shift="{} {}".format(*_units(-aside.real, -aside.imag)) if aside else "",
        leaves=leaves,
        badge="{} {}".format(*_units(shown.second.real, shown.second.imag)),
    )
