"""The lobby, and the bar that follows a player who waits for quick pair."""

from collections.abc import Iterable
from typing import NamedTuple

from games.models import Seat, Seek, Table
from games.presenters.regions import Regions, render_region
from games.presenters.table import table_terms
from games.selectors.lobby import Lobby


class TableRow(NamedTuple):
    url: str
    seats: list[Seat]
    free: int
    terms: list[str]


def lobby_regions(lobby: Lobby, *, mine: Iterable[Table], viewer: str) -> Regions:
    own = list(mine)
    context = {
        "online": len(lobby.online | {viewer}),
        "seekers": lobby.seekers,
        "mine": [_row(table) for table in own],
        "open_tables": [_row(table) for table in lobby.open_tables if table not in own],
        "games": [_row(table) for table in lobby.games if table not in own],
    }
    return {name: render_region(f"lobby/{name}.html", context) for name in ("online", "tables")}


def seek_regions(status: Seek | Table | None) -> Regions:
    context = {
        "is_seeking": isinstance(status, Seek),
        "paired_at": status.get_absolute_url() if isinstance(status, Table) else "",
    }
    return {"seek": render_region("lobby/seek.html", context)}


def _row(table: Table) -> TableRow:
    seats = list(table.seats.all())
    return TableRow(
        url=table.get_absolute_url(),
        seats=seats,
        free=table.players - len(seats),
        terms=table_terms(table.rules, pool=table.pool, clock=table.clock),
    )
