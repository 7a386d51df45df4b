"""The lobby, and the bar that calls a player to a table."""

from typing import NamedTuple

from games.models.labels import LEVEL_LABELS
from games.policy.elo import BOT_RATINGS, whole
from games.policy.timing import CONFIRM_LIMIT
from games.presenters.regions import Regions, render_region
from games.presenters.table.about import table_tags
from games.selectors.lobby import Lobby, Own
from games.selectors.state import TableFacts
from games.selectors.summons import Summons


class TableRow(NamedTuple):
    table: TableFacts
    free: int
    tags: list[str]


class OfferRow(NamedTuple):
    table: TableFacts
    others: str
    tags: list[str]
    must_answer: bool


def lobby_regions(lobby: Lobby, own: Own, *, viewer: str) -> Regions:
    context = {
        "online": len(lobby.online | {viewer}),
        "seekers": lobby.seekers,
        "offers": [_offer(table, viewer) for table in own.tables if _is_on_offer(table)],
        "mine": [_row(table) for table in own.tables if not _is_on_offer(table)],
        "open_tables": [_row(table) for table in lobby.open_tables if own.may_join(table)],
        "games": [_row(table) for table in lobby.games if not own.is_at(table)],
    }
    return {name: render_region(f"lobby/{name}.html", context) for name in ("online", "tables")}


def seek_regions(summons: Summons | None) -> Regions:
    context = {"seconds": CONFIRM_LIMIT.seconds, **(summons._asdict() if summons else {})}
    return {"seek": render_region("lobby/seek.html", context)}


def bot_choices() -> list[tuple[str, str, int]]:
    """Each level, with its name and its Solo rating."""
    return [(level, str(name), whole(BOT_RATINGS[level])) for level, name in LEVEL_LABELS.items()]


def _row(table: TableFacts) -> TableRow:
    return TableRow(table, table.rules.players - len(table.seats), table_tags(table))


def _is_on_offer(table: TableFacts) -> bool:
    return table.is_waiting and table.terms.is_offer


def _offer(table: TableFacts, viewer: str) -> OfferRow:
    me = table.seat_of(int(viewer))
    others = ", ".join(seat.name for seat in table.seats if seat is not me)
    return OfferRow(table, others, table_tags(table), table.awaits_answer_of(me))
