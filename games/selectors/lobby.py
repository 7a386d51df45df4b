"""What is going on at the site, and where a player stands with quick pair."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from accounts.blocking import kept_from
from accounts.models import User
from games.models import Seek, Status, Table
from games.models.terms import origins
from games.policy.elo import Pool
from games.policy.timing import HOST_GRACE, STALLED
from games.selectors.history import unfinished_tables
from games.selectors.state import TableFacts
from realtime.presence import SITE, presence

LISTED_TABLES = 20
CONSIDERED_TABLES = 200


@dataclass(frozen=True, slots=True)
class Lobby:
    online: frozenset[str]
    open_tables: list[TableFacts]
    games: list[TableFacts]
    seekers: int


@dataclass(frozen=True, slots=True)
class Own:
    """The part of the lobby that differs from one viewer to the next."""

    tables: list[TableFacts]
    avoided: set[int]

    def is_at(self, table: TableFacts) -> bool:
        return any(own.code == table.code for own in self.tables)

    def may_join(self, table: TableFacts) -> bool:
        seated = (seat.player_id for seat in table.seats)
        return not self.is_at(table) and self.avoided.isdisjoint(seated)


def own_lobby(player: User | None) -> Own:
    if player is None:
        return Own([], set())
    return Own(list(map(TableFacts.of, unfinished_tables(player))), kept_from(player))


def lobby() -> Lobby:
    now, online = timezone.now(), presence.members(SITE)
    public = Table.objects.filter(public=True).with_seats()
    hosted = origins(lambda terms: terms.is_hosted)
    waiting = public.filter(status=Status.WAITING, origin__in=hosted).order_by("-idle_since")
    open_tables = [
        table
        for table in waiting[:CONSIDERED_TABLES]
        if table.free_numbers
        and (str(table.host_id) in online or now - table.idle_since < HOST_GRACE)
    ]
    games = public.filter(status=Status.PLAYING, idle_since__gt=now - STALLED)
    return Lobby(
        online=online,
        open_tables=list(map(TableFacts.of, open_tables[:LISTED_TABLES])),
        games=list(map(TableFacts.of, games.order_by("-created_at")[:LISTED_TABLES])),
        seekers=Seek.objects.filter(absent_since=None).count(),
    )


def rated_games_with_people() -> QuerySet[Table]:
    """The rated games under way, or about to be. A player who is in one cannot be paired."""
    return (
        Table.objects.live()
        .exclude(pool__in=("", Pool.SOLO))
        .exclude(status=Status.WAITING, origin__in=origins(lambda terms: not terms.is_binding))
    )
