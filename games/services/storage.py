"""The one way in which a table's row changes."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Seat, Status, Table
from games.services.broadcast import announce
from games.services.duties import schedule_for
from games.services.errors import RefusedError, StaleError

CHANGING_FIELDS = (
    "status",
    "host_id",
    "pool",
    "salt",
    "moves",
    "idle_since",
    "deadline",
    "due_at",
    "ended_at",
    "outcome",
    "winner",
    "annulled_at",
    "rematch",
)


@contextmanager
def locked(code: str) -> Iterator[Table]:
    """For requests that name no version, such as taking a seat: they queue rather than fail."""
    with transaction.atomic():
        yield Table.objects.select_for_update().get(code=code)


def commit(table: Table, *seats: Seat) -> None:
    """Store the table's next version, with the seats that changed, and then tell its listeners.

    The update names the version that was read, so of two writers who read the same one, such as
    a second tab or a racing timer, the later raises StaleError and writes nothing.
    """
    reschedule(table)
    changes = {field: getattr(table, field) for field in CHANGING_FIELDS}
    with transaction.atomic() if seats else nullcontext():
        as_read = Table.objects.filter(pk=table.pk, version=table.version)
        if not as_read.update(version=table.version + 1, **changes):
            raise StaleError
        for seat in seats:
            seat.save()
    table.version += 1
    announce(table)


def reschedule(table: Table) -> None:
    duty, table.deadline = schedule_for(table)
    table.due_at = duty.at if duty else None


def playing_seat(table: Table, player_id: int | None) -> Seat:
    """The seat from which this player may act in a game under way."""
    seat = table.seat_of(player_id)
    if seat is None or seat.player is None:
        raise RefusedError(_("You are watching this table, and have no seat at it."))
    if not seat.player.is_active:
        raise RefusedError(_("This account has been deactivated."))
    if table.status == Status.WAITING:
        raise RefusedError(_("The game has not started yet."))
    if not table.is_live:
        raise RefusedError(_("The game is over."))
    if seat.forfeited_at:
        raise RefusedError(_("You have left this game, and a bot has your seat."))
    return seat
