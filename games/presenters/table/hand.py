"""The viewer's tiles, the buttons for their legal moves, and the prompt above them."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.words.language import gettext as _
from games.presenters import words
from games.rules import Draw, Move, Opening, Pass, Placement, SeatView, Tile, Train
from games.services.play.schedule import NO_CHOICE


class Choice(NamedTuple):
    title: str
    detail: str = ""
    tile: Tile | None = None


def tile_key(tile: Tile) -> str:
    return f"{tile.low}{tile.high}"


def held_tiles(view: SeatView) -> list[tuple[Tile, bool]]:
    """Each tile in the hand, and whether it fits."""
    if view.turn is None:
        return []
    fitting = view.train.fitting
    return [(tile, tile in fitting) for tile in view.hand]


def choice_arguments(train: Train, move: Move) -> tuple[Move, bool, tuple[int, ...]]:
    """The arguments for `choice`. They repeat far more often than trains do, so they cache well."""
    return move, train.crosswise, train.shows(move.end) if isinstance(move, Placement) else ()


def choice(move: Move, crosswise: bool, meets: tuple[int, ...]) -> Choice:
    """What a legal move's button says."""
    match move:
        case Draw():
            return Choice(_("Draw"))
        case Pass():
            return Choice(_("Pass"))
        case Opening(tile):
            return Choice(_("Lead"), tile=tile)
        case Placement():
            shows = Train(move.tile, crosswise=crosswise).after(move).shows(move.end)
            detail = _("leaves %(halves)s") % {"halves": words.either(shows)}
            return Choice(words.end_name(move.end, meets), detail, move.tile)


def prompt(view: SeatView, names: Sequence[str], *, is_own: bool, waits: bool) -> str:
    if view.turn is None:
        return ""
    if view.train.is_dead:
        return _("Nothing can fit again. The last tiles are drawn.")
    if view.turn != view.seat or not is_own:
        line = _("%(name)s to play") if view.history else _("%(name)s leads")
        return line % {"name": names[view.turn]}
    if view.legal_moves in NO_CHOICE:
        return (
            _("Nothing fits, so you draw.")
            if view.boneyard_size
            else _("Nothing fits, so you pass.")
        )
    if not waits:
        return _("Your only move plays itself.")
    return _("Your turn") if view.history else _("You lead, with any tile.")
