"""Where each tile of a train lies. `lay_out` is pure, and measures in halves of a tile.

The opening tile is centred on the origin. The right arm snakes downward, and the left arm is the
same walk turned half a circle, so the two never meet. A tile's place depends only on the tiles
before it on its own arm, so it stays where it is laid, unless the train grows past `LONG_TRAIN`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules import End, Train

ROW_PITCH = 2
MARGIN = 0.3
LONG_TRAIN = 28
LONG_TRAIN_REACH = 2
"""A train of over `LONG_TRAIN` tiles reaches this much further, or a phone would shrink it."""
BESIDE = 1.15
"""The distance between a matador's two ghosts (previews), one for each way round it can lie."""

# Points are complex numbers: x is real, and y is imaginary and grows downward.
DOWN = 1j


class Shape(NamedTuple):
    name: str
    reach: float
    """The furthest that the centre of a half may be from the middle of the board, sideways."""
    least_width: float
    least_height: float


NARROW = Shape("narrow", reach=4.5, least_width=9, least_height=7)
WIDE = Shape("wide", reach=6.5, least_width=11, least_height=5)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: complex, width: float, height: float) -> "Box":
        x, y = centre.real, centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def holding(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2


class Place(NamedTuple):
    """The centres of a tile's two halves, in the order that its move names them."""

    first: complex
    second: complex

    @property
    def is_upright(self) -> bool:
        return self.first.real == self.second.real

    @property
    def box(self) -> Box:
        left, right = sorted((self.first.real, self.second.real))
        top, bottom = sorted((self.first.imag, self.second.imag))
        return Box(left - 0.5, top - 0.5, right + 0.5, bottom + 0.5)

    def shifted(self, by: complex) -> "Place":
        return Place(self.first + by, self.second + by)


class OpenEnd(NamedTuple):
    """The space kept free for the next tile at one end of the train."""

    end: End
    in_line: Place
    across: Place
    beside: complex


class Outline(NamedTuple):
    """The facts about a train that decide its layout. Many trains share an outline."""

    across: tuple[bool, ...]
    """Whether each tile lies across: the opening tile, then the left arm, then the right."""
    on_left: int
    crosswise: bool

    @classmethod
    def of(cls, train: Train) -> "Outline":
        if train.crosswise:
            return cls(tuple(map(train.lies_across, train.tiles)), len(train.left), True)
        length = (train.opening is not None) + len(train.left) + len(train.right)
        return cls((False,) * length, len(train.left), False)


class Layout(NamedTuple):
    places: list[Place]
    """Where each tile lies, in the order of the outline."""
    ends: tuple[OpenEnd, ...]
    view: Box


class _Tip(NamedTuple):
    """The open end of an arm as it is laid out. Both arms are worked out as the right arm."""

    at: complex
    """The centre of the open half, or of a matador that lies across."""
    is_across: bool
    heading: complex = 1
    sweep: int = 1
    """The direction of the latest row: 1 is rightward, and -1 is leftward."""
    row: float = 0

    def step(self, *, across: bool, reach: float) -> tuple[Place, "_Tip"]:
        """Return the next tile's place and the new tip. The tile goes `out`, and then `onward`."""
        out, onward = self._directions(across=across, reach=reach)
        first = self.at + out
        if across:
            half = out * DOWN / 2
            place, at = Place(first - half, first + half), first
        else:
            place, at = Place(first, first + onward), first + onward
        tip = self._replace(at=at, is_across=across, heading=onward)
        if onward != DOWN:
            tip = tip._replace(sweep=int(onward.real), row=at.imag)
        return place, tip

    def _directions(self, *, across: bool, reach: float) -> tuple[complex, complex]:
        if self.heading == DOWN:
            turn: complex = -self.sweep
            depth = self.at.imag - self.row
            wants_turn, may_bend = depth >= ROW_PITCH, depth + 1 >= ROW_PITCH
        else:
            turn = DOWN
            wants_turn = may_bend = self.at.real * self.sweep + 2 > reach
        if wants_turn and not self.is_across:
            return turn, turn
        # A crosswise matador is only ever touched in the middle of its long side, so after one
        # the next tile starts straight ahead, and makes the corner with its other half.
        if may_bend and not across:
            return self.heading, turn
        return self.heading, self.heading


def opening_place(*, across: bool) -> Place:
    half = DOWN / 2 if across else 0.5
    return Place(-half, half)


def lay_out(outline: Outline, shape: Shape, *, is_open: bool = True) -> Layout:
    """Place every tile, keep space at the ends if `is_open`, and find the box around it all."""
    across, on_left, crosswise = outline
    if not across:
        return Layout([], (), _frame([Box.around(0, 2, 2)], shape))
    if len(across) > LONG_TRAIN:
        shape = shape._replace(reach=shape.reach + LONG_TRAIN_REACH)
    places, tips = [opening_place(across=across[0])], {}
    for end, arm in zip(End, (across[1 : on_left + 1], across[on_left + 1 :]), strict=True):
        tip = _Tip(at=0 if across[0] else 0.5, is_across=across[0])
        for is_across in arm:
            place, tip = tip.step(across=is_across, reach=shape.reach)
            places.append(_on_arm(place, end))
        tips[end] = tip

    boxes = [place.box for place in places]
    ends = tuple(_open_end(end, tips[end], shape) for end in End if is_open)
    for room in ends:
        boxes.append(room.in_line.box)
        boxes.append((room.across if crosswise else room.in_line.shifted(room.beside)).box)
    return Layout(places, ends, _frame(boxes, shape))


def _open_end(end: End, tip: _Tip, shape: Shape) -> OpenEnd:
    in_line = _on_arm(tip.step(across=False, reach=shape.reach)[0], end)
    across = _on_arm(tip.step(across=True, reach=shape.reach)[0], end)
    beside = _outward(end) * BESIDE * (tip.sweep if in_line.is_upright else DOWN)
    return OpenEnd(end, in_line, across, beside)


def _outward(end: End) -> int:
    return 1 if end is End.RIGHT else -1


def _on_arm(place: Place, end: End) -> Place:
    return place if end is End.RIGHT else Place(-place.first, -place.second)


def _frame(boxes: list[Box], shape: Shape) -> Box:
    content = Box.holding(boxes)
    return Box.around(
        content.centre,
        max(content.width + 2 * MARGIN, shape.least_width),
        max(content.height + 2 * MARGIN, shape.least_height),
    )
