"""A player's rating, forfeit wins that earn no rating, and checks of the rating ledger."""

import math
from collections.abc import Iterator

from django.db.models import Count, Exists, OuterRef, Q, Sum
from django.utils import timezone

from accounts.models import User
from games.models import Outcome, Rating, RatingChange, Seat, Status, Table
from games.policy.conduct import PAIR_FORFEIT_WINDOW, PAIR_FORFEITS
from games.policy.elo import STARTING_RATING, whole

ROUNDING_ERROR = 1e-6


def current_rating(player: User, pool: str) -> Rating:
    """A player's rating in a pool, or an unsaved starting rating if they have not played there."""
    return Rating.objects.filter(player=player, pool=pool).first() or Rating(pool=pool)


def withheld_winners(table: Table) -> list[Seat]:
    """The winners who gain no rating, as they and a leaver have had too many forfeits lately."""
    if table.outcome != Outcome.FORFEIT:
        return []
    earlier = Table.objects.exclude(pk=table.pk).exclude(pool="")
    earlier = earlier.filter(
        outcome=Outcome.FORFEIT, ended_at__gt=timezone.now() - PAIR_FORFEIT_WINDOW
    )
    leavers = [seat.player_id for seat in table.occupants if seat.forfeited_at]
    return [
        seat
        for seat in table.people
        if seat.won
        and any(
            earlier.filter(seats__player=seat.player_id).filter(seats__player=leaver).count()
            >= PAIR_FORFEITS
            for leaver in leavers
        )
    ]


def ledger_faults() -> Iterator[str]:
    """Yield a message for each rating or game that disagrees with the rating ledger.

    Each check is one SQL statement, so a game that ends meanwhile cannot cause a false alarm.
    """
    game, reversal = Q(changes__is_reversal=False), Q(changes__is_reversal=True)
    won, free = Q(changes__won=True), Q(changes__counts=False)
    rows = Rating.objects.select_related("player").annotate(
        moved=Sum("changes__delta", default=0.0),
        played=Count("changes", filter=game) - Count("changes", filter=reversal),
        won=Count("changes", filter=game & won) - Count("changes", filter=reversal & won),
        free=Count("changes", filter=game & free) - Count("changes", filter=reversal & free),
    )
    for row in rows.iterator():
        expected = STARTING_RATING + row.moved
        is_equal = math.isclose(row.value, expected, abs_tol=ROUNDING_ERROR)
        if not is_equal or row.shown != whole(row.value):
            yield f"{row}: rated {row.value:.3f} ({row.shown}), but the ledger has {expected:.3f}."
        if (row.games, row.wins) != (row.played, row.won):
            yield f"{row}: won {row.wins} of {row.games}, but {row.won} of {row.played} by ledger."
        if row.uncounted != row.free:
            yield f"{row}: {row.uncounted} games count toward no rank, but {row.free} by ledger."

    rated = Seat.objects.filter(table__status=Status.FINISHED, player__isnull=False)
    lines = RatingChange.objects.filter(table=OuterRef("table"), rating__player=OuterRef("player"))
    rated = rated.annotate(was_reversed=lines.order_by("-correction").values("is_reversal")[:1])
    stands = Q(table__annulled_at=None)
    wrong = ~Exists(lines) | (stands & Q(was_reversed=True)) | (~stands & Q(was_reversed=False))
    for seat in rated.exclude(table__pool="").filter(wrong).select_related("player", "table"):
        yield f"{seat}: the ledger's lines for table {seat.table} do not match that game."
