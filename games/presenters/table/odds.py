"""What a seat could know of the tiles that it cannot see: how likely each is to be in each hand."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.bots import whereabouts
from games.rules import SeatView, Tile

STEP = 5
"""Chances are estimates, so they are shown to the nearest so many per cent."""


class Odds(NamedTuple):
    places: list[str]
    """The other seats' names, in playing order."""
    rows: list[tuple[list[Tile], tuple[int, ...]]]
    """Tiles that have the same chances, with the chance of each place in per cent."""


def odds(view: SeatView, names: Sequence[str]) -> Odds:
    players = view.rules.players
    others = [((view.seat or 0) + later) % players for later in range(1, players)]
    alike: dict[tuple[int, ...], list[Tile]] = defaultdict(list)
    for tiles, chances in whereabouts(view):
        alike[tuple(STEP * round(100 * chances[seat] / STEP) for seat in others)] += tiles
    rows = [(sorted(alike[chances]), chances) for chances in sorted(alike, reverse=True)]
    return Odds([names[seat] for seat in others], rows)
