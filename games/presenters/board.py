"""A train's layout as SVG coordinates, with its open ends and the ghosts of the legal moves."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.presenters import words
from games.presenters.layout import NARROW, WIDE, Box, Laid, OpenEnd, Shape, lay_out, opening_place
from games.presenters.sprite import HALF, symbol
from games.rules import Move, Opening, Placement, SeatView, Train


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def of(cls, box: Box) -> "Rect":
        return cls(*(round(n * HALF) for n in (box.left, box.top, box.width, box.height)))


class Point(NamedTuple):
    x: int
    y: int

    @classmethod
    def of(cls, point: complex) -> "Point":
        return cls(round(point.real * HALF), round(point.imag * HALF))


class Piece(NamedTuple):
    symbol: str
    rect: Rect


class Slot(NamedTuple):
    rect: Rect
    letter: str
    centre: Point
    label: str
    label_rect: Rect
    label_centre: Point


class Ghost(NamedTuple):
    move: str
    piece: Piece
    lands: Rect
    """Where it goes if chosen. A matador's second way round is shown beside that."""
    leaves: int | None
    badge: Point


class Drawing(NamedTuple):
    shape: str
    view: Rect
    pieces: SafeString
    last: Piece | None
    slots: list[Slot]
    ghosts: list[Ghost]


class Board(NamedTuple):
    description: str
    drawings: list[Drawing]


def board_for(view: SeatView, *, is_live: bool = True) -> Board:
    """Both shapes: the page's CSS shows whichever suits the room that it has."""
    laid = [turn.move for turn in view.history if isinstance(turn.move, Opening | Placement)]
    return Board(
        describe(view.train),
        [
            draw(
                view.train,
                shape,
                is_open=is_live and view.turn is not None,
                last=laid[-1] if laid else None,
                moves=view.legal_moves,
            )
            for shape in (NARROW, WIDE)
        ],
    )


def describe(train: Train) -> str:
    if train.opening is None:
        return _("The train is empty.")
    tiles = [*(m.tile for m in reversed(train.left)), train.opening, *(m.tile for m in train.right)]
    listed = _("The train, from left to right: %(tiles)s.") % {
        "tiles": ", ".join(map(words.tile_name, tiles))
    }
    return f"{listed} {words.both_needs(train)}"


def draw(
    train: Train,
    shape: Shape,
    *,
    is_open: bool = True,
    last: Move | None = None,
    moves: Sequence[Move] = (),
) -> Drawing:
    layout = lay_out(train, shape, is_open=is_open)
    pieces = {laid.move: _piece(laid) for laid in layout.tiles}
    latest = pieces.pop(last) if isinstance(last, Opening | Placement) else None
    return Drawing(
        shape=shape.name,
        view=Rect.of(layout.view),
        # Joined here, because a template loop over every tile was the cost of a frame.
        pieces=format_html_join(
            "",
            '<use href="#{}" x="{}" y="{}"/>',
            ((piece.symbol, piece.rect.x, piece.rect.y) for piece in pieces.values()),
        ),
        last=latest,
        slots=[_slot(train, room) for room in layout.ends],
        ghosts=[
            _ghost(train, move, layout.ends)
            for move in moves
            if isinstance(move, Opening | Placement)
        ],
    )


def _piece(laid: Laid) -> Piece:
    move, place = laid
    halves = move.tile if isinstance(move, Opening) else (move.touching, move.open)
    run = place.second - place.first
    first, second = halves if run.real + run.imag > 0 else reversed(halves)
    return Piece(symbol(first, second, upright=place.is_upright), Rect.of(place.box))


def _slot(train: Train, room: OpenEnd) -> Slot:
    return Slot(
        rect=Rect.of(room.in_line.box),
        letter=words.end_name(room.end)[0].upper(),
        centre=Point.of(room.in_line.box.centre),
        label=words.need(train, room.end),
        label_rect=Rect.of(room.label),
        label_centre=Point.of(room.label.centre),
    )


def _ghost(train: Train, move: Opening | Placement, ends: Sequence[OpenEnd]) -> Ghost:
    leaves = None
    if isinstance(move, Opening):
        lands = shown = opening_place(train, move.tile)
    else:
        room = next(room for room in ends if room.end is move.end)
        if train.lies_across(move.tile):
            lands = shown = room.across
        else:
            is_second_way = move.tile.is_matador and move.touching > move.open
            lands, leaves = room.in_line, move.open
            shown = lands.shifted(room.beside) if is_second_way else lands
    return Ghost(
        str(move), _piece(Laid(move, shown)), Rect.of(lands.box), leaves, Point.of(shown.second)
    )
