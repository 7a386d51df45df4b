"""The game in words, for labels, the move list and screen readers."""

from collections.abc import Iterable, Sequence
from itertools import chain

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

MARKERS = {End.LEFT: "▲", End.RIGHT: "■"}

Halves = tuple[int, ...]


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


def listed(names: Iterable[str]) -> str:
    *rest, last = [*names] or [""]
    return _("%(one)s and %(other)s") % {"one": ", ".join(rest), "other": last} if rest else last


def either(halves: Sequence[int]) -> str:
    *rest, last = map(half_name, halves)
    return _("%(one)s or %(other)s") % {"one": ", ".join(rest), "other": last} if rest else last


@cached_words()
def end_name(end: End, shows: Halves) -> str:
    """An end by its marker and its number. A winding train can have its left end on the right."""
    return f"{MARKERS[end]}\N{NO-BREAK SPACE}{'/'.join(map(str, shows))}"


def spoken(text: str) -> str:
    """Text with the ends' markers in words, as screen readers skip or mangle the symbols."""
    return text.replace(MARKERS[End.LEFT], _("triangle")).replace(MARKERS[End.RIGHT], _("square"))


def needs(train: Train) -> tuple[str, ...]:
    """What each end needs."""
    return _needs(train.shown, train.needed) if train.opening else ()


@cached_words()
def _needs(shown: tuple[Halves, ...], needed: tuple[Halves, ...]) -> tuple[str, ...]:
    return tuple(map(_need, End, shown, needed))


def _need(end: End, shows: Halves, halves: Halves) -> str:
    if not halves:
        return _("%(end)s: matador only") % {"end": end_name(end, shows)}
    return _("%(end)s needs %(halves)s") % {"end": end_name(end, shows), "halves": either(halves)}


def both_needs(train: Train) -> str:
    return " ".join([f"{need}." for need in needs(train)])


def why_nothing_fits(needed: tuple[Halves, ...]) -> str:
    """What to tell a player who picks a tile that fits neither of the ends' needs."""
    halves = sorted(set(chain(*needed)))
    if not halves:
        return _("Nothing makes seven with a blank, so both ends take only a matador.")
    return _("That tile does not make seven. You need a %(halves)s (%(sums)s), or a matador.") % {
        "halves": either(halves),
        "sums": ", ".join(f"{SEVEN - half} + {half} = {SEVEN}" for half in halves),
    }


def narrate(
    turn: Turn, train: Train, names: Sequence[str], you: int | None, *, by_stand_in: bool = False
) -> str:
    """A move that has been made, and is on this train, as told to the player in seat `you`."""
    move = turn.move
    met = train.met_by(move) if isinstance(move, Placement) else ()
    line, values = _narration(move, met, turn.seat == you)
    line %= {"name": names[turn.seat], **values}
    return f"{line} {_('A stand-in chose it.')}" if by_stand_in else line


@cached_words()
def _narration(move: Move, met: Halves, is_own: bool) -> tuple[str, dict[str, str]]:
    values = {"tile": tile_name(move.tile)} if isinstance(move, Opening | Placement) else {}
    match move:
        case Opening():
            lines = _("%(name)s opened with %(tile)s."), _("You opened with %(tile)s.")
        case Placement():
            values["end"] = end_name(move.end, met)
            lines = _("%(name)s played %(tile)s on %(end)s."), _("You played %(tile)s on %(end)s.")
        case Draw():
            lines = _("%(name)s drew a tile."), _("You drew a tile.")
        case Pass():
            lines = _("%(name)s passed."), _("You passed.")
    return lines[is_own], values


def move_name(train: Train, move: Move) -> str:
    """A move that is about to be made on this train."""
    if isinstance(move, Opening):
        return tile_name(move.tile)
    if not isinstance(move, Placement):
        return _("a draw") if isinstance(move, Draw) else _("a pass")
    return _("%(tile)s on %(end)s, leaving %(halves)s") % {
        "tile": tile_name(move.tile),
        "end": end_name(move.end, train.shows(move.end)),
        "halves": either(train.after(move).shows(move.end)),
    }


def side_name(rules: Rules, side: int, names: Sequence[str]) -> str:
    return listed(names[seat] for seat in rules.seats_of(side))
