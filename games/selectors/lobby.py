"""The lobby's open tables and games, and the rated games that keep a player from quick pair."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import Count, IntegerField, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User
from accounts.people.blocking import blocked_by, blockers_of
from games.models import Seek, Status, Table
from games.models.tables import TableQuerySet
from games.models.terms import origins
from games.policy.elo import Pool
from games.policy.timing import HOST_GRACE, STALLED, TimeControl
from games.selectors.facts import TableFacts
from games.selectors.history import unfinished_tables
from games.selectors.people import public_games_by_player

LISTED_TABLES = 20
LISTED_FOR_A_HOST = 2
NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True, eq=False)
class Lobby:
    open_tables: tuple[TableFacts, ...]
    games: tuple[TableFacts, ...]
    playing: Mapping[int, str]
    seekers: int
    hosts: frozenset[str]
    """Everyone who has an open table, listed or not."""
    hosts_online: frozenset[str]
    stale_at: datetime
    """The earliest time at which a listed table may drop out just because time has passed."""

    def is_still_valid(self, online: frozenset[str]) -> bool:
        """Whether this snapshot is still valid, assuming that no table has changed."""
        return timezone.now() < self.stale_at and self.hosts & online == self.hosts_online


@dataclass(frozen=True, slots=True)
class OwnLobby:
    """The part of the lobby that differs from one viewer to the next."""

    player_id: int | None
    tables: tuple[TableFacts, ...]
    blocked: frozenset[int] = frozenset()
    blockers: frozenset[int] = frozenset()

    def may_watch(self, table: TableFacts) -> bool:
        """Whether to list a game for the viewer: not their own, nor one with a player they block.

        Games of people who block the viewer are listed, as hiding them would reveal the block.
        """
        is_own = any(own.code == table.code for own in self.tables)
        return not is_own and self.blocked.isdisjoint(seat.player_id for seat in table.seats)

    def may_join(self, table: TableFacts) -> bool:
        return self.may_watch(table) and self.blockers.isdisjoint(s.player_id for s in table.seats)


def own_lobby(player: User | None) -> OwnLobby:
    if player is None:
        return OwnLobby(None, ())
    tables = tuple(map(TableFacts.of, unfinished_tables(player)))
    return OwnLobby(player.pk, tables, blocked_by(player), blockers_of(player))


class OpenTables(NamedTuple):
    listed: list[Table]
    hosts: frozenset[str]
    """Everyone who has an open table, listed or not."""
    expiries: list[datetime]


def _open_tables(among: TableQuerySet, online: frozenset[str]) -> OpenTables:
    """The public tables with a free seat. Online hosts come first, and each gets a few rows."""
    waiting = among.filter(
        public=True, status=Status.WAITING, origin__in=origins(lambda terms: terms.is_hosted)
    )
    seats = Cast(KT("rule_values__players"), IntegerField())
    with_room = waiting.alias(taken=Count("seats")).filter(taken__lt=seats)
    rows = [
        (pk, str(host), at, TimeControl(clock).is_slow)
        for pk, host, at, clock in with_room.values_list("pk", "host", "idle_since", "clock")
    ]
    listed: list[int] = []
    now, shown, expiries = timezone.now(), Counter[str](), []
    for pk, host, since, is_slow in sorted(
        rows, key=lambda r: (r[1] in online, r[2]), reverse=True
    ):
        stays = is_slow or host in online
        is_wanted = stays or now - since < HOST_GRACE
        if is_wanted and shown[host] < LISTED_FOR_A_HOST and len(listed) < LISTED_TABLES:
            listed.append(pk)
            shown[host] += 1
            expiries.append(NEVER if stays else since + HOST_GRACE)
    found = Table.objects.filter(public=True).with_seats().in_bulk(listed)
    hosts = frozenset(host for _, host, *_ in rows)
    return OpenTables([found[pk] for pk in listed if pk in found], hosts, expiries)


def tables_open_to_bots(viewer: User, online: frozenset[str]) -> list[Table]:
    """The open tables that are unrated or for programs, and that the viewer may join."""
    for_bots, own = Table.objects.filter(pool__in=("", Pool.ENGINES)), own_lobby(viewer)
    return [t for t in _open_tables(for_bots, online).listed if own.may_join(TableFacts.of(t))]


def lobby(online: frozenset[str]) -> Lobby:
    now, public = timezone.now(), Table.objects.filter(public=True)
    open_tables, hosts, expiries = _open_tables(Table.objects.exclude(pool=Pool.ENGINES), online)
    playing = public.filter(status=Status.PLAYING, idle_since__gt=now - STALLED).with_seats()
    games = list(playing.at_pace(is_slow=False).order_by("-created_at")[:LISTED_TABLES])
    return Lobby(
        open_tables=tuple(map(TableFacts.of, open_tables)),
        games=tuple(map(TableFacts.of, games)),
        playing=public_games_by_player(),
        seekers=Seek.objects.filter(absent_since=None).count(),
        hosts=hosts,
        hosts_online=hosts & online,
        stale_at=min([*expiries, *(game.idle_since + STALLED for game in games)], default=NEVER),
    )


def rated_games_with_people() -> QuerySet[Table]:
    """Rated live games of people, under way or about to start. Their players are not paired."""
    return (
        Table.objects.live()
        .at_pace(is_slow=False)
        .exclude(pool__in=("", Pool.SOLO))
        .exclude(status=Status.WAITING, origin__in=origins(lambda terms: not terms.is_binding))
    )
