"""Example trains for the home and rules pages, built from move notation by the real rules."""

from games.presenters.board.drawing import Board, draw
from games.presenters.board.layout import Shape
from games.rules import Opening, Placement, Rules, Train, parse_move

FIGURE = Shape("figure", reach=4.5, least_width=11, least_height=0)


def figure(moves: str, rules: Rules) -> Board:
    train = Train.empty(rules)
    for move in map(parse_move, moves.split()):
        if not isinstance(move, Opening | Placement) or move not in train.placements(move.tile):
            raise ValueError(f"The figure {moves!r} breaks the rules at {move}.")
        train = train.after(move)
    return draw(train, [FIGURE])
