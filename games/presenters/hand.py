"""The viewer's tiles, the moves on offer, and the line that says what is happening."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.presenters import words
from games.presenters.phrases import gettext as _
from games.presenters.sprite import tile_picture
from games.rules import DRAW, PASS, Draw, Move, Opening, Pass, Placement, SeatView, Tile, Train


class HeldTile(NamedTuple):
    picture: str
    key: str
    name: str
    fits: bool


class Choice(NamedTuple):
    move: str
    title: str
    detail: str = ""
    picture: str = ""
    key: str = ""


def tile_key(tile: Tile) -> str:
    return f"{tile.low}{tile.high}"


def held_tiles(view: SeatView) -> list[HeldTile]:
    if view.turn is None:
        return []
    return [_held(tile, bool(view.train.placements(tile))) for tile in view.hand]


@cache
def _held(tile: Tile, fits: bool) -> HeldTile:
    return HeldTile(tile_picture(tile, named=False), tile_key(tile), words.tile_name(tile), fits)


def choices(view: SeatView) -> list[Choice]:
    return [_choice(move, view.rules.crosswise) for move in view.legal_moves]


@cache
def _choice(move: Move, crosswise: bool) -> Choice:
    match move:
        case Draw():
            return Choice(str(move), _("Draw"))
        case Pass():
            return Choice(str(move), _("Pass"))
        case Opening(tile):
            return Choice(
                str(move), _("Open"), picture=tile_picture(tile, upright=False), key=tile_key(tile)
            )
        case Placement():
            shows = Train(move.tile, crosswise=crosswise).after(move).shows(move.end)
            detail = _("leaves %(halves)s") % {"halves": words.either(shows)}
            title = words.end_name(move.end).capitalize()
            picture = tile_picture(move.tile, upright=False)
            return Choice(str(move), title, detail, picture, tile_key(move.tile))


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
