"""What is going on at the site, and where a player stands with quick pair."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from accounts.blocking import kept_from
from accounts.models import User
from games.models import Origin, Seek, Status, Table
from games.policy.elo import Pool
from games.policy.timing import HOST_GRACE, STALLED
from games.presence import SITE, presence
from games.selectors.history import unfinished_tables

LISTED_TABLES = 20
CONSIDERED_TABLES = 200


@dataclass(frozen=True, slots=True)
class Lobby:
    online: frozenset[str]
    open_tables: list[Table]
    games: list[Table]
    seekers: int


@dataclass(frozen=True, slots=True)
class Own:
    """The part of the lobby that differs from one viewer to the next."""

    tables: list[Table]
    avoided: set[int]

    def may_join(self, table: Table) -> bool:
        seated = (seat.player_id for seat in table.seats.all())
        return table not in self.tables and self.avoided.isdisjoint(seated)


def own_lobby(player: User | None) -> Own:
    return Own(list(unfinished_tables(player)), kept_from(player)) if player else Own([], set())


def lobby() -> Lobby:
    now, online = timezone.now(), presence.members(SITE)
    public = Table.objects.filter(public=True).with_seats()
    waiting = public.filter(status=Status.WAITING, origin=Origin.HOSTED).order_by("-idle_since")
    open_tables = [
        table
        for table in waiting[:CONSIDERED_TABLES]
        if len(table.seats.all()) < table.players
        and (str(table.host_id) in online or now - table.idle_since < HOST_GRACE)
    ]
    games = public.filter(status=Status.PLAYING, idle_since__gt=now - STALLED)
    return Lobby(
        online=online,
        open_tables=open_tables[:LISTED_TABLES],
        games=list(games.order_by("-created_at")[:LISTED_TABLES]),
        seekers=Seek.objects.filter(absent_since=None).count(),
    )


def rated_games_with_people() -> QuerySet[Table]:
    """Those under way or about to be. A player who is in one cannot be paired."""
    return (
        Table.objects.live()
        .exclude(pool__in=("", Pool.SOLO))
        .exclude(status=Status.WAITING, origin__in=(Origin.HOSTED, Origin.REMATCH))
    )
