"""Why a move that is not among the legal ones is illegal."""

from games.rules.errors import IllegalMoveError, gettext_noop
from games.rules.moves import Draw, Move, Opening, Pass, Placement
from games.rules.tiles import Tile
from games.rules.train import Train


def refusal(move: Move, *, train: Train, hand: tuple[Tile, ...], boneyard: int) -> IllegalMoveError:
    """Explain an illegal move from nothing but what its player can see."""
    if isinstance(move, Opening | Placement) and move.tile not in hand:
        return IllegalMoveError(gettext_noop("You do not hold %(tile)s."), tile=move.tile)
    if train.opening is None:
        return IllegalMoveError(gettext_noop("The round opens with any tile, written like 2-3."))
    match move:
        case Opening():
            reason = gettext_noop("The train has begun, so the tile needs an end: L or R.")
        case Placement():
            return _misfit(move, train)
        case Draw() if not boneyard:
            reason = gettext_noop("The boneyard is empty, so there is nothing to draw.")
        case Pass() if not any(train.placements(tile) for tile in hand):
            reason = gettext_noop("You must draw while the boneyard has tiles.")
        case Draw():
            reason = gettext_noop("You have a tile that fits, so you cannot draw.")
        case Pass():
            reason = gettext_noop("You have a tile that fits, so you cannot pass.")
    return IllegalMoveError(reason)


def _misfit(move: Placement, train: Train) -> IllegalMoveError:
    if train.lies_across(move.tile):
        return IllegalMoveError(
            gettext_noop("A crosswise matador is written low half first: %(end)s%(tile)s."),
            end=move.end,
            tile=move.tile,
        )
    shows, needs = train.shows(move.end), train.needs(move.end)
    if not needs:
        return IllegalMoveError(gettext_noop("That end is blank, so it takes only a matador."))
    if len(needs) == 1:
        return IllegalMoveError(
            gettext_noop("That end shows %(shows)d, so it needs a %(needs)d."),
            shows=shows[0],
            needs=needs[0],
        )
    return IllegalMoveError(
        gettext_noop("That end shows %(low)d and %(high)d, so it needs a %(high)d or a %(low)d."),
        low=shows[0],
        high=shows[1],
    )
