"""Error messages that explain why a move is illegal."""

from games.rules.errors import IllegalMoveError, RulesError, gettext_noop
from games.rules.moves import DRAW, Draw, Move, Opening, Pass, Placement
from games.rules.tiles import Tile
from games.rules.train import Train

_NOT_HELD = gettext_noop("You do not hold %(tile)s.")
_MUST_DRAW = gettext_noop("You must draw while the boneyard has tiles.")
_CANNOT_DRAW = gettext_noop("You have a tile that fits, so you cannot draw.")
_CANNOT_PASS = gettext_noop("You have a tile that fits, so you cannot pass.")
_THIRD_PERSON = {
    _NOT_HELD: gettext_noop("Seat %(seat)d does not hold %(tile)s."),
    _MUST_DRAW: gettext_noop("Seat %(seat)d must draw while the boneyard has tiles."),
    _CANNOT_DRAW: gettext_noop("Seat %(seat)d has a tile that fits, so it cannot draw."),
    _CANNOT_PASS: gettext_noop("Seat %(seat)d has a tile that fits, so it cannot pass."),
}


def refusal(
    move: Move,
    *,
    train: Train,
    hand: tuple[Tile, ...],
    legal: tuple[Move, ...],
    boneyard: int,
    reserve: int,
) -> IllegalMoveError:
    """The error that explains an illegal move, using only what its player can see."""
    if isinstance(move, Opening | Placement) and move.tile not in hand:
        return IllegalMoveError(_NOT_HELD, tile=move.tile)
    if train.opening is None:
        return _not_an_opening(legal)
    match move:
        case Opening():
            reason = gettext_noop("The train has begun, so the tile needs an end: L or R.")
        case Placement():
            return _does_not_fit(move, train)
        case Draw() if not boneyard:
            reason = gettext_noop("The boneyard is empty, so there is nothing to draw.")
        case Draw() if boneyard == reserve:
            reason = gettext_noop("Only the reserve is left, and it is never drawn.")
        case Pass() if legal == (DRAW,):
            reason = _MUST_DRAW
        case Draw():
            reason = _CANNOT_DRAW
        case Pass():
            reason = _CANNOT_PASS
    return IllegalMoveError(reason)


def in_third_person(error: IllegalMoveError, seat: int) -> RulesError:
    """Reword an error to name the seat instead of "you", for someone who is checking a record."""
    if template := _THIRD_PERSON.get(error.template):
        return RulesError(template, seat=seat, **error.values)
    return RulesError(gettext_noop("%(why)s Seat %(seat)d is to act."), why=error, seat=seat)


def _not_an_opening(legal: tuple[Move, ...]) -> IllegalMoveError:
    if len(legal) > 1:
        return IllegalMoveError(gettext_noop("The round opens with any tile, written like 2-3."))
    return IllegalMoveError(
        gettext_noop("The round opens with %(tile)s, which earned the lead."), tile=legal[0]
    )


def _does_not_fit(move: Placement, train: Train) -> IllegalMoveError:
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
