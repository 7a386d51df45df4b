"""One player's rating, and whether every rating agrees with its ledger."""

import math
from collections.abc import Iterator

from django.db.models import Count, Exists, OuterRef, Q, Sum

from accounts.models import User
from games.models import Rating, RatingChange, Seat, Status
from games.policy.elo import STARTING_RATING, whole

ROUNDING_ERROR = 1e-6


def current_rating(player: User, pool: str) -> Rating:
    """Unsaved, if the player has not played in the pool."""
    return Rating.objects.filter(player=player, pool=pool).first() or Rating(pool=pool)


def ledger_faults() -> Iterator[str]:
    """Each check is one statement, so it sees one moment even while games are ending."""
    game, reversal = Q(changes__is_reversal=False), Q(changes__is_reversal=True)
    won = Q(changes__won=True)
    rows = Rating.objects.select_related("player").annotate(
        moved=Sum("changes__delta", default=0.0),
        played=Count("changes", filter=game) - Count("changes", filter=reversal),
        won=Count("changes", filter=game & won) - Count("changes", filter=reversal & won),
    )
    for row in rows.iterator():
        expected = STARTING_RATING + row.moved
        is_equal = math.isclose(row.value, expected, abs_tol=ROUNDING_ERROR)
        if not is_equal or row.shown != whole(row.value):
            yield f"{row}: rated {row.value:.3f} ({row.shown}), but the ledger has {expected:.3f}."
        if (row.games, row.wins) != (row.played, row.won):
            yield f"{row}: won {row.wins} of {row.games}, but {row.won} of {row.played} by ledger."

    rated = Seat.objects.filter(table__status=Status.FINISHED, player__isnull=False)
    lines = RatingChange.objects.filter(table=OuterRef("table"), rating__player=OuterRef("player"))
    stands, was_reversed = Q(table__annulled_at=None), Exists(lines.filter(is_reversal=True))
    wrong = ~Exists(lines) | (stands & was_reversed) | (~stands & ~was_reversed)
    for seat in rated.exclude(table__pool="").filter(wrong).select_related("player", "table"):
        yield f"{seat}: the ledger's lines for table {seat.table} do not match that game."
