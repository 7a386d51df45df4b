"""The game in words, for labels, the move list and screen readers."""

from collections.abc import Iterable, Sequence

from accounts.language import cached_words
from accounts.language import gettext as _
from games.rules import (
    ALL_TILES,
    Draw,
    End,
    Move,
    Opening,
    Pass,
    Placement,
    Rules,
    Tile,
    Train,
    Turn,
)
from games.rules.tiles import BLANK, SEVEN


def half_name(half: int) -> str:
    return _("blank") if half == BLANK else str(half)


@cached_words()
def tile_name(tile: Tile) -> str:
    """A tile in words, and not as "2-5", which screen readers take for a range or a date."""
    halves = {"low": half_name(tile.low), "high": half_name(tile.high)}
    name = (_("double %(low)s") if tile.is_double else _("%(low)s and %(high)s")) % halves
    return _("matador %(tile)s") % {"tile": name} if tile.is_matador else name


def tile_names(tiles: Iterable[Tile]) -> str:
    return ", ".join(map(_all_tile_names().__getitem__, tiles))


@cached_words()
def _all_tile_names() -> dict[Tile, str]:
    return {tile: tile_name(tile) for tile in ALL_TILES}


@cached_words()
def end_name(end: End) -> str:
    return _("left") if end is End.LEFT else _("right")


def either(halves: Sequence[int]) -> str:
    return _(" or ").join(map(half_name, halves))


@cached_words()
def need(needs: tuple[int, ...]) -> str:
    return _("needs %(halves)s") % {"halves": either(needs)} if needs else _("matador only")


def both_needs(train: Train) -> str:
    return "" if train.opening is None else _both_needs(*train.needed)


@cached_words()
def _both_needs(left: tuple[int, ...], right: tuple[int, ...]) -> str:
    return _("Left end: %(left)s. Right end: %(right)s.") % {
        "left": need(left),
        "right": need(right),
    }


def why_nothing_fits(train: Train) -> str:
    """What to tell a player who picks a tile that fits neither end."""
    return _why_nothing_fits(*train.needed)


@cached_words()
def _why_nothing_fits(left: tuple[int, ...], right: tuple[int, ...]) -> str:
    halves = sorted({*left, *right})
    if not halves:
        return _("Nothing makes seven with a blank, so both ends take only a matador.")
    return _("That tile does not make seven. You need a %(halves)s (%(sums)s), or a matador.") % {
        "halves": either(halves),
        "sums": ", ".join(f"{SEVEN - half} + {half} = {SEVEN}" for half in halves),
    }


def narrate(turn: Turn, names: Sequence[str]) -> str:
    line, values = _narration(turn.move)
    return line % {"name": names[turn.seat], **values}


@cached_words()
def _narration(move: Move) -> tuple[str, dict[str, str]]:
    match move:
        case Opening(tile):
            return _("%(name)s opened with %(tile)s."), {"tile": tile_name(tile)}
        case Placement():
            values = {"tile": tile_name(move.tile), "end": end_name(move.end)}
            return _("%(name)s played %(tile)s on the %(end)s."), values
        case Draw():
            return _("%(name)s drew a tile."), {}
        case Pass():
            return _("%(name)s passed."), {}


def move_name(train: Train, move: Move) -> str:
    """A move that is about to be made on this train."""
    if isinstance(move, Opening):
        return tile_name(move.tile)
    if not isinstance(move, Placement):
        return _("a draw") if isinstance(move, Draw) else _("a pass")
    return _("%(tile)s on the %(end)s, leaving %(halves)s") % {
        "tile": tile_name(move.tile),
        "end": end_name(move.end),
        "halves": either(train.after(move).shows(move.end)),
    }


def side_name(rules: Rules, side: int, names: Sequence[str]) -> str:
    return _(" and ").join(names[seat] for seat in rules.seats_of(side))
