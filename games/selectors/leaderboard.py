"""A pool's leaderboard: ranked players first, then players who need more games for a rank."""

from bisect import bisect_left
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts.models import Measure, Sanction, User
from accounts.models.users import name_contains
from games import hooks
from games.models import POOL_LABELS, Rating
from games.policy.elo import Pool
from games.policy.ranking import GAMES_FOR_A_RANK, RANK_LASTS

PAGE_SIZE = 50
CLIMBERS = 5
MATCHES = 50
LARGE_POOL = 20_000
LARGE_POOL_RECOUNT_SECONDS = 10
ROW_COLUMNS = (
    *("shown", "games", "uncounted", "wins", "last_played_at", "week_change"),
    *("player__username", "player__nickname", "player__is_bot"),
)


class Row(NamedTuple):
    rating: Rating
    rank: int | None


class Tally(NamedTuple):
    """How many ranked and provisional players have the same rounded rating."""

    shown: int
    ranked: int
    provisional: int


def unlisted_players() -> QuerySet[Any]:
    """The ids of players who are kept off every leaderboard: hidden, suspended or closed."""
    hidden = Sanction.objects.in_force(Measure.HIDDEN, Measure.SUSPENSION).values("player")
    gone = User.objects.filter(is_active=False, is_guest=False).values("pk")
    return hidden.order_by().union(gone.order_by())


def leaderboard_tabs() -> list[hooks.Tab]:
    """A tab for each leaderboard that has somebody on it."""
    # This is one query, since building the list of unlisted players costs more than running it.
    one_of_each = [Rating.objects.filter(pool=pool).values("pk")[:1] for pool in POOL_LABELS]
    has_somebody = Exists(_listed_ratings(OuterRef("pool")))
    ratings = Rating.objects.filter(has_somebody, pk__in=map(Subquery, one_of_each))
    pools = set(ratings.values_list("pool", flat=True))
    own = [
        hooks.Tab(pool, label, f"{reverse('leaderboard')}?pool={pool}")
        for pool, label in POOL_LABELS.items()
        if pool in pools
    ]
    return own + [tab for make in hooks.leaderboard_tabs if (tab := make())]


def _listed_ratings(pool: str | OuterRef) -> QuerySet[Rating]:
    return Rating.objects.filter(pool=pool, games__gt=0).exclude(player__in=unlisted_players())


def _listed_in(tallies: list[Tally]) -> int:
    return sum(tally.ranked + tally.provisional for tally in tallies)


def _cached_seconds(tallies: list[Tally]) -> int:
    return LARGE_POOL_RECOUNT_SECONDS if _listed_in(tallies) >= LARGE_POOL else 0


class Leaderboard:
    """A pool's leaderboard, which can be paged like a list.

    One pass over an index counts the players at each whole rating. The length, every rank and the
    start of any page follow from those counts, so the last page costs no more than the first.
    A large pool's counts are cached for a few seconds. The rows are never cached.
    """

    def __init__(self, pool: str) -> None:
        self.pool, self._cache_key = pool, f"leaderboard:{pool}"
        self._listed = _listed_ratings(pool)
        self._is_ranked = Q(
            games__gte=F("uncounted") + GAMES_FOR_A_RANK,
            last_played_at__gte=timezone.now() - RANK_LASTS,
        )

    def __len__(self) -> int:
        return _listed_in(self._tallies)

    def __getitem__(self, part: slice) -> list[Row]:
        start, stop, ranked = part.start, part.stop, self.ranked
        return [
            *self._section(start, min(stop, ranked), is_ranked=True),
            *self._section(max(start - ranked, 0), stop - ranked, is_ranked=False),
        ]

    @property
    def ranked(self) -> int:
        return sum(tally.ranked for tally in self._tallies)

    @property
    def cached_seconds(self) -> int:
        """How long the tabs and biggest gains may be cached, which saves 20% of a page's time."""
        return _cached_seconds(self._tallies)

    def row_of(self, player: User) -> Row | None:
        return next(iter(self._rows(self._listed.filter(player=player))), None)

    def position(self, row: Row) -> int:
        """How many rows come before this one."""
        rating, is_ranked = row.rating, row.rank is not None
        tied = self._ratings(is_ranked).filter(shown=rating.shown, player__lt=rating.player_id)
        above = [tally for tally in self._tallies if tally.shown > rating.shown]
        if is_ranked:
            return sum(tally.ranked for tally in above) + tied.count()
        return self.ranked + sum(tally.provisional for tally in above) + tied.count()

    def search(self, text: str) -> tuple[list[Row], bool]:
        """The rows whose names contain `text`, exact match first, and whether more matched."""
        named = User.objects.filter(name_contains(text))
        exact = User.objects.named(text)
        best = self._listed.filter(player__in=named).exclude(player__in=exact)
        rows = [
            *self._rows(self._listed.filter(player__in=exact)),
            *self._rows(best.order_by("-shown", "player")[: MATCHES + 1]),
        ]
        return rows[:MATCHES], len(rows) > MATCHES

    def climbers(self, field: str) -> list[Rating]:
        risen = self._listed.filter(**{f"{field}__gt": 0}).order_by(f"-{field}")
        return list(risen.select_related("player")[:CLIMBERS])

    @cached_property
    def _tallies(self) -> list[Tally]:
        tallies: list[Tally] | None = cache.get(self._cache_key)
        if tallies is None:
            tallies = self._count()
            if seconds := _cached_seconds(tallies):
                cache.set(self._cache_key, tallies, seconds)
        return tallies

    def _count(self) -> list[Tally]:
        counts = self._listed.values_list("shown").annotate(
            listed=Count("*"), ranked=Count("games", filter=self._is_ranked)
        )
        return [Tally(shown, ranked, n - ranked) for shown, n, ranked in counts.order_by("-shown")]

    @cached_property
    def _ranks(self) -> list[int]:
        return list(accumulate((tally.ranked for tally in self._tallies), initial=1))

    def _rank_at(self, shown: int) -> int:
        return self._ranks[bisect_left(self._tallies, -shown, key=lambda tally: -tally.shown)]

    def _ratings(self, is_ranked: bool) -> QuerySet[Rating]:
        return self._listed.filter(self._is_ranked if is_ranked else ~self._is_ranked)

    def _section(self, start: int, stop: int, *, is_ranked: bool) -> list[Row]:
        above = 0
        for tally in self._tallies if start < stop else ():
            here = tally.ranked if is_ranked else tally.provisional
            if above + here > start:
                rest = self._ratings(is_ranked)
                if above:
                    rest = rest.filter(shown__lte=tally.shown)
                return self._rows(rest.order_by("-shown", "player")[start - above : stop - above])
            above += here
        return []

    def _rows(self, ratings: QuerySet[Rating]) -> list[Row]:
        return [
            Row(rating, None if rating.games_needed else self._rank_at(rating.shown))
            for rating in ratings.select_related("player").only(*ROW_COLUMNS)
        ]


def first_leaderboard() -> Leaderboard:
    """The first leaderboard that has somebody on it. If all are empty, it is the one for duels."""
    return next(filter(len, map(Leaderboard, POOL_LABELS)), None) or Leaderboard(Pool.DUEL)
