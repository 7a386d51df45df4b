from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.presenters.board.drawing import draw
from games.presenters.board.layout import LONG_TRAIN, NARROW, WIDE, Outline, lay_out
from games.rules import End, Opening, Placement, Tile, TileSet, Train

pytestmark = pytest.mark.parametrize("shape", [NARROW, WIDE], ids=lambda shape: shape.name)


@st.composite
def trains(draw, spare=0):
    """Any tiles in any order, since the layout must not depend on what is legal."""
    tile_set = draw(st.sampled_from(TileSet))
    length = draw(st.integers(1, len(tile_set.tiles) - spare))
    first, *rest = draw(st.permutations(tile_set.tiles))[:length]
    ends = draw(st.sampled_from([[End.LEFT], [End.RIGHT], list(End)]))
    train = Train(first, crosswise=draw(st.booleans()), tile_set=tile_set)
    for tile in rest:
        train = train.after(Placement(draw(st.sampled_from(ends)), *tile))
    return train


def places_of(train, shape):
    moves = (Opening(train.opening), *train.left, *train.right)
    return dict(zip(moves, lay_out(Outline.of(train), shape).places, strict=True))


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return across > 1e-9 and down > 1e-9


@settings(max_examples=300)
@given(train=trains())
def test_a_train_never_overlaps_itself_or_leaves_the_view(shape, train):
    layout = lay_out(Outline.of(train), shape)
    tiles = [place.box for place in layout.places]
    boxes = tiles + [end.in_line.box for end in layout.ends]
    assert len(tiles) == len(train.tiles)
    assert not any(overlap(one, other) for one, other in combinations(boxes, 2))
    view = layout.view
    for box in boxes:
        assert view.left <= box.left < box.right <= view.right
        assert view.top <= box.top < box.bottom <= view.bottom


@given(train=trains(spare=1), end=st.sampled_from(End))
def test_a_placed_tile_keeps_its_place(shape, train, end):
    assume(len(train.tiles) != LONG_TRAIN)
    longer = train.after(Placement(end, *min(set(train.tile_set.tiles) - set(train.tiles))))
    assert places_of(train, shape).items() < places_of(longer, shape).items()


@given(train=trains())
def test_touching_halves_really_touch(shape, train):
    places = places_of(train, shape)
    for end in End:
        opening = places[Opening(train.opening)]
        tip = opening.first if end is End.LEFT else opening.second
        tip = opening.box.centre if train.lies_across(train.opening) else tip
        for move in train.arm(end):
            place, across = places[move], train.lies_across(move.tile)
            assert abs((place.box.centre if across else place.first) - tip) == 1
            tip = place.box.centre if across else place.second


def test_halves_are_drawn_the_right_way_round(shape):
    train = Train(Tile(2, 3)).after(Placement(End.LEFT, 5, 1)).after(Placement(End.RIGHT, 4, 6))
    pieces = draw(train, [shape]).drawings
    assert '"#h15" x="-300"' in pieces
    assert '"#h23" x="-100"' in pieces
    assert '"#h46" x="100"' in pieces


def test_a_crosswise_matador_lies_across(shape):
    train = Train(Tile(2, 3), crosswise=True).after(Placement(End.RIGHT, 2, 5))
    assert [place.is_upright for place in places_of(train, shape).values()] == [False, True]


def test_a_matadors_ghost_moves_aside_only_to_make_room_for_its_other_way_round(shape):
    both = [Placement(End.LEFT, 2, 5), Placement(End.LEFT, 5, 2)]
    drawn = [draw(Train(Tile(0, 0)), [shape], moves=moves).drawings for moves in (both, both[1:])]
    assert [svg.count("data-shift") for svg in drawn] == [1, 0]
