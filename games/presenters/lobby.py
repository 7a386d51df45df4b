"""The lobby, and the bar that calls a player to a table."""

from collections.abc import Iterable

from django.utils.safestring import SafeString

from accounts.language import cached_words
from games.models.labels import LEVEL_LABELS
from games.policy.elo import BOT_RATINGS, whole
from games.policy.timing import CONFIRM_LIMIT
from games.presenters.regions import Regions, render_region
from games.presenters.table.about import table_tags
from games.selectors.lobby import Lobby, Own
from games.selectors.state import TableFacts
from games.selectors.summons import Summons

CACHED_LISTS = 64


def online_region(online: frozenset[str], seekers: int, *, viewer: str) -> Regions:
    return {"online": _online(len(online) + (viewer not in online), seekers)}


def tables_region(lobby: Lobby, own: Own) -> Regions:
    offers = [table for table in own.tables if table.is_waiting and table.terms.is_offer]
    return {
        "tables": _lists(
            tuple(_offer(table, own.player_id) for table in offers),
            _rows((table for table in own.tables if table not in offers), "mine"),
            _rows(filter(own.may_join, lobby.open_tables), "open"),
            _rows((table for table in lobby.games if not own.is_at(table)), "game"),
        )
    }


def seek_regions(summons: Summons | None) -> Regions:
    context = {"seconds": CONFIRM_LIMIT.seconds, **(summons._asdict() if summons else {})}
    return {"seek": render_region("lobby/seek.html", context)}


def bot_choices() -> list[tuple[str, str, int]]:
    """Each level, with its name and its Solo rating."""
    return [(level, str(name), whole(BOT_RATINGS[level])) for level, name in LEVEL_LABELS.items()]


@cached_words(CACHED_LISTS)
def _online(people: int, seekers: int) -> SafeString:
    return render_region("lobby/online.html", {"online": people, "seekers": seekers})


@cached_words(CACHED_LISTS)
def _lists(*lists: tuple[SafeString, ...]) -> SafeString:
    names = ("offers", "mine", "open_tables", "games")
    return render_region("lobby/tables.html", dict(zip(names, lists, strict=True)))


def _rows(tables: Iterable[TableFacts], kind: str) -> tuple[SafeString, ...]:
    return tuple(_row(table, kind) for table in tables)


@cached_words()
def _row(table: TableFacts, kind: str) -> SafeString:
    free = table.rules.players - len(table.seats)
    context = {"table": table, "kind": kind, "free": free, "tags": table_tags(table)}
    return render_region("lobby/row.html", context)


def _offer(table: TableFacts, player_id: int | None) -> SafeString:
    me = table.seat_of(player_id)
    context = {
        "offer": table,
        "others": ", ".join(seat.name for seat in table.seats if seat is not me),
        "tags": table_tags(table),
        "must_answer": table.awaits_answer_of(me),
    }
    return render_region("lobby/offer.html", context)
