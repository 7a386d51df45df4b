"""A train as SVG, with its open ends and a ghost (a preview tile) for each legal move."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from accounts.words.language import gettext as _
from games.presenters import words
from games.presenters.board.layout import NARROW, WIDE, Outline, Shape, opening_place
from games.presenters.board.stencils import Stencil, ghost, stencil_for
from games.rules import End, Move, Opening, Placement, SeatView, Train

SHAPES = (NARROW, WIDE)

_LAID = (Opening, Placement)


class Board(NamedTuple):
    train: Train
    is_open: bool
    description: str
    drawings: SafeString


def board_for(view: SeatView, *, is_live: bool = True, shapes: Sequence[Shape] = SHAPES) -> Board:
    """Draw a view's train in each of `shapes`. The page's CSS shows the shape that fits best."""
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
    halves = [(move.touching, move.open) for move in train.left + train.right]
    halves = [train.opening, *halves] if train.opening else []
    outline, drawn = Outline.of(train), []
    for shape in shapes:
        stencil = stencil_for(outline, shape, train.tile_set, is_open)
        drawn.append(stencil.opening_tag)
        for end, needed in zip(stencil.ends, train.needed, strict=False):
            half = end.needed_half.format(*needed) if len(needed) == 1 else ""
            drawn.append(end.slot.format(half))
        tiles = [blank.format(*pair) for blank, pair in zip(stencil.tiles, halves, strict=True)]
        if last:
            # The last tile played is drawn last, so that its border lies on top of its neighbours.
            number = 0 if isinstance(last, Opening) else halves.index((last.touching, last.open))
            tiles.append(f'<g class="last">{tiles.pop(number)}{stencil.borders[number]}</g>')
        ghosts = [_ghost(train, move, moves, stencil) for move in moves if isinstance(move, _LAID)]
        drawn += [*tiles, *ghosts, "</svg>"]
    description = _describe(train, halves)
    return Board(train, is_open, description, SafeString("".join(drawn)))


def _ghost(train: Train, move: Opening | Placement, moves: Sequence[Move], stencil: Stencil) -> str:
    if isinstance(move, Opening):
        place = opening_place(across=train.lies_across(move.tile))
        return ghost(place, train.tile_set).format(*move.tile, move)
    end, tile = stencil.ends[move.end is End.RIGHT], move.tile
    if train.lies_across(tile):
        blank = end.ghost_across
    elif move.touching > move.open and Placement(move.end, move.open, move.touching) in moves:
        blank = end.second_ghost
    else:
        blank = end.ghost
    return blank.format(move.touching, move.open, move)


def _describe(train: Train, halves: list[tuple[int, int]]) -> str:
    """The train in words, for a screen reader."""
    if not halves:
        return _("The train is empty.")
    name_of, on_left = words.tile_names(train.tile_set).__getitem__, len(train.left)
    names = map(name_of, halves[on_left::-1] + halves[on_left + 1 :])
    return _("The train, from the triangle end to the square end: %(tiles)s.") % {
        "tiles": ", ".join(names)
    }
