"""The lobby's regions: who is online, the tables, and the viewer's own turns and challenges."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from django.utils.safestring import SafeString

from accounts.words.language import cached_words
from games.presenters.regions import Regions, render_region
from games.presenters.table.about import table_tags
from games.selectors.facts import TableFacts
from games.selectors.lobby import Lobby, OwnLobby
from games.selectors.people import Acquaintance

CACHED_REGIONS = 128
PEOPLE_AT_HOME = 6


def online_region(online: frozenset[str], seekers: int, *, viewer: str) -> Regions:
    people = len(online) + (viewer not in online)
    return {"online": _region("online", online=people, seekers=seekers)}


def people_region(people: Sequence[Acquaintance]) -> Regions:
    return {"people": render_region("lobby/people.html", {"people": people[:PEOPLE_AT_HOME]})}


def tables_region(lobby: Lobby, own: OwnLobby) -> Regions:
    turns, offers, mine = [], [], []
    for table in own.tables:
        me = table.seat_of(own.player_id)
        if me and table.awaited == me.number:
            turns.append(table)
        elif (me and me.awaits_answer) or (table.is_waiting and table.terms.is_offer):
            offers.append(table)
        else:
            mine.append(table)
    turns.sort(key=lambda table: table.deadline or 0)
    # No clock and no notification brings a player back to such a game, so the latest comes first.
    latest = [table for table in mine if table.is_under_way and not table.clock][:1]
    mine = [table for table in mine if table not in latest]
    waiting = _region(
        "waiting",
        latest=_rows(latest, "mine"),
        turns=tuple(_own_row("turn", table, own.player_id) for table in turns),
        offers=tuple(_own_row("offer", table, own.player_id) for table in offers),
    )
    tables = _region(
        "tables",
        mine=_rows(mine, "mine"),
        open_tables=_rows(filter(own.may_join, lobby.open_tables), "open"),
        games=_rows(filter(own.may_watch, lobby.games), "game"),
    )
    return {"waiting": waiting, "tables": tables}


# The cache saves 20% of the CPU for a changing lobby with 200 tabs.
@cached_words(CACHED_REGIONS)
def _region(name: str, **context: object) -> SafeString:
    return render_region(f"lobby/{name}.html", context)


def _rows(tables: Iterable[TableFacts], kind: str) -> tuple[SafeString, ...]:
    return tuple(_row(table, kind) for table in tables)


# The cache saves 91% of the CPU for a changing lobby with 200 tabs.
@cached_words()
def _row(table: TableFacts, kind: str) -> SafeString:
    free = table.rules.players - len(table.seats)
    context = {"table": table, "kind": kind, "free": free, "tags": table_tags(table)}
    return render_region("lobby/row.html", context)


def _own_row(template: str, table: TableFacts, player_id: int | None) -> SafeString:
    me, host = table.seat_of(player_id), table.seat_of(table.host_id)
    context = {
        "table": table,
        "host": host and host.name,
        "others": ", ".join(seat.name for seat in table.seats if seat is not me),
        "tags": table_tags(table),
        "must_answer": me and me.awaits_answer,
        "deadline": table.deadline and datetime.fromtimestamp(table.deadline, UTC),
    }
    return render_region(f"lobby/{template}.html", context)
