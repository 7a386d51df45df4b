"""A player's games."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Seat, Status, Table


def finished_seats(player: User) -> QuerySet[Seat]:
    """The player's seat in each game that they finished, newest first."""
    return (
        Seat.objects.filter(player=player, table__status=Status.FINISHED)
        .select_related("table")
        .prefetch_related("table__seats__player")
        .order_by("-table__ended_at")
    )


def unfinished_tables(player: User) -> QuerySet[Table]:
    return (
        Table.objects.live()
        .filter(seats__player=player, seats__forfeited_at=None)
        .with_seats()
        .order_by("-idle_since")
    )
