"""The viewer's tiles, the moves on offer, and the line that says what is happening."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.language import gettext as _
from games.presenters import words
from games.rules import DRAW, PASS, Draw, Move, Opening, Pass, Placement, SeatView, Tile, Train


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
    return [(tile, bool(view.train.placements(tile))) for tile in view.hand]


def choice(move: Move, crosswise: bool) -> Choice:
    """What a legal move's button says."""
    match move:
        case Draw():
            return Choice(_("Draw"))
        case Pass():
            return Choice(_("Pass"))
        case Opening(tile):
            return Choice(_("Open"), tile=tile)
        case Placement():
            shows = Train(move.tile, crosswise=crosswise).after(move).shows(move.end)
            detail = _("leaves %(halves)s") % {"halves": words.either(shows)}
            return Choice(words.end_name(move.end).capitalize(), detail, move.tile)


def prompt(view: SeatView, names: Sequence[str]) -> str:
    if view.turn is None:
        return ""
    if view.train.is_dead:
        return _("Nothing can fit again. The last tiles are drawn.")
    if view.turn != view.seat:
        line = _("%(name)s to play") if view.history else _("%(name)s leads")
        return line % {"name": names[view.turn]}
    if view.legal_moves == (DRAW,):
        return _("Nothing fits, so you draw.")
    if view.legal_moves == (PASS,):
        return _("Nothing fits, so you pass.")
    return _("Your turn") if view.history else _("You lead, with any tile.")
