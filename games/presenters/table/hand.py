"""The viewer's tiles, the buttons for their legal moves, and the prompt above them."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from accounts.words.language import gettext as _
from games.presenters import words
from games.rules import (
    DRAW,
    PASS,
    Draw,
    DrawRule,
    Move,
    Opening,
    Pass,
    Placement,
    SeatView,
    Tile,
    TileSet,
    Train,
)

HUGE_HAND = 22
"""A hand of this many tiles is sorted, with those that fit first. On a phone it may scroll."""

ChoiceArguments = tuple[Move, TileSet, bool, tuple[int, ...]]


class Choice(NamedTuple):
    title: str
    detail: str = ""
    tile: Tile | None = None


def tile_key(tile: Tile) -> str:
    return f"{tile.low}{tile.high}"


def held_tiles(view: SeatView) -> list[tuple[Tile, TileSet, bool]]:
    """Each tile in the hand, with its set, and whether it fits."""
    if view.turn is None:
        return []
    hand, tile_set, fitting = view.hand, view.rules.set, view.train.fitting
    if view.is_forced_lead:
        leads = view.seat == view.leader
        fitting = frozenset({max(hand, key=attrgetter("lead_rank"))} if leads else ())
    if len(hand) >= HUGE_HAND:
        hand = tuple(sorted(hand, key=lambda tile: (tile not in fitting, tile)))
    return [(tile, tile_set, tile in fitting) for tile in hand]


def choice_arguments(train: Train, move: Move) -> ChoiceArguments:
    """The arguments for `choice`. They repeat far more often than trains do, so they cache well."""
    meets = train.shows(move.end) if isinstance(move, Placement) else ()
    return move, train.tile_set, train.crosswise, meets


def choice(move: Move, tile_set: TileSet, crosswise: bool, meets: tuple[int, ...]) -> Choice:
    """What a legal move's button says."""
    match move:
        case Draw():
            return Choice(_("Draw"))
        case Pass():
            return Choice(_("Pass"))
        case Opening(tile):
            return Choice(_("Lead"), tile=tile)
        case Placement():
            train = Train(move.tile, crosswise=crosswise, tile_set=tile_set)
            shows = train.after(move).shows(move.end)
            detail = _("leaves %(halves)s") % {"halves": words.either(shows)}
            return Choice(words.end_name(move.end, meets), detail, move.tile)


def prompt(
    view: SeatView, names: Sequence[str], *, is_own: bool, waits: bool, by_name: bool
) -> str:
    """The line above the hand. With `by_name`, it names the person whose hand this is."""
    if view.turn is None:
        return ""
    if view.train.is_dead:
        return _("No tile can be played any more. The last tiles are being drawn.")
    if view.turn != view.seat or not is_own:
        line = _("%(name)s to play") if view.history else _("%(name)s goes first")
        return line % {"name": names[view.turn]}
    if by_name and waits and view.legal_moves != (DRAW,):
        line = _("Your turn, %(name)s") if view.history else _("%(name)s, start with any tile.")
        return line % {"name": names[view.turn]}
    return _own_prompt(view, waits=waits)


def forced_prompt(view: SeatView, name: str) -> str:
    """Say which forced move the site is about to make for a person, in a game on one device."""
    if not view.history:
        line = _("%(name)s has the opening tile, so it is played for them.")
    elif view.tiles_to_draw:
        line = _("%(name)s has nothing that fits, and draws a tile.")
    else:
        line = _("%(name)s has nothing that fits, and passes.")
    return line % {"name": name}


def _own_prompt(view: SeatView, *, waits: bool) -> str:
    if view.legal_moves == (PASS,):
        return _("Nothing fits, so you pass.")
    if view.legal_moves == (DRAW,):
        if waits and view.rules.draw == DrawRule.UNTIL_PLAYABLE:
            return _("Nothing fits. Draw until a tile does.")
        return _("Nothing fits, so you draw.")
    if view.is_forced_lead:
        return _(
            "You must lead with your highest double, or your highest tile if you have no "
            "double. It is played for you."
        )
    if not waits:
        return _("You have only one move, so it is played for you.")
    return _("Your turn") if view.history else _("You go first. Play any tile.")
