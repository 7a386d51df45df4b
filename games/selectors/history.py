"""A player's games."""

from datetime import timedelta

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Seat, Status, Table
from games.models.tables import LIVE, TableQuerySet
from games.policy.timing import CLOCK_SECONDS

UNRATED = "unrated"


def finished_seats(
    player: User, *, pool: str = "", won: bool | None = None, against: str = ""
) -> QuerySet[Seat]:
    """The player's seat in each game that they finished, newest first."""
    seats = player.seats.finished()
    if pool:
        seats = seats.filter(table__pool="" if pool == UNRATED else pool)
    if won is not None:
        seats = seats.filter(won=won, table__annulled_at=None)
    if against:
        seats = seats.filter(table__seats__player__in=User.objects.named(against))
    return (
        seats.select_related("table")
        .defer("table__moves")
        .prefetch_related(Prefetch("table__seats", Seat.objects.select_related("player")))
        .order_by("-table__ended_at", "-pk")
    )


def unfinished_tables(player: User) -> TableQuerySet:
    """The player's unfinished tables. Invitations from people whom they block are left out."""
    unwanted = player.seats.filter(awaits_answer=True).filter(
        table__host__in=player.blocks.values("blocked")
    )
    seated = player.seats.filter(forfeited_at=None, table__status__in=LIVE).values("table")
    on_device = Table.objects.live().on_device_of(player).values("pk")
    return (
        Table.objects.filter(pk__in=seated.order_by().union(on_device))
        .exclude(pk__in=unwanted.values("table"))
        .with_seats()
        .order_by("-idle_since")
    )


def running_games(player: User) -> TableQuerySet:
    """The player's games on a short clock that is running.

    Filtering on `due_at` leaves out games that are paused, or wait for a lone person to continue.
    """
    return Table.objects.filter(
        status=Status.PLAYING,
        clock__in=CLOCK_SECONDS,
        due_at__lt=timezone.now() + timedelta(hours=1),
        seats__player=player,
        seats__forfeited_at=None,
    )
