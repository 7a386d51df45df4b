"""The one way in which a table's row changes."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field
from django.utils.translation import gettext as _

from games.models import Seat, Status, Table
from games.recent import Recent
from games.services.broadcast import announce
from games.services.duties import schedule_for
from games.services.errors import RefusedError, StaleError

MOVE_FIELDS = ("moves", "idle_since", "deadline", "due_at")
CHANGING_FIELDS = (
    *MOVE_FIELDS,
    *("status", "host", "pool", "salt", "ended_at", "outcome", "winner", "annulled_at", "rematch"),
)

_committed: Recent[Table] = Recent(1024)


@contextmanager
def locked(code: str) -> Iterator[Table]:
    """For requests that name no version, such as taking a seat: they queue rather than fail."""
    with transaction.atomic():
        yield Table.objects.select_for_update().get(code=code)


def commit(table: Table, *seats: Seat, fields: tuple[str, ...] = CHANGING_FIELDS) -> None:
    """Store the table's next version, with the seats that changed, and then tell its listeners.

    The update names the version that was read, so of two writers who read the same one, such as
    a second tab or a racing timer, the later raises StaleError and writes nothing.
    """
    reschedule(table)
    with transaction.atomic() if seats else nullcontext():
        if not _update_as_read(table, fields):
            raise StaleError
        for seat in seats:
            seat.save()
    table.version += 1
    announce(table)
    # Downtime moves the times of an away seat with no new version, so that table is read afresh.
    if table.status == Status.PLAYING and not any(seat.away_since for seat in table.occupants):
        transaction.on_commit(lambda: _committed.put(table.code, table))


def last_committed(code: str) -> Table | None:
    """The table as this process last stored it, which saves a move its reads.

    It may be out of date, and then a commit of it fails like any other that is.
    """
    return _committed.take(code)


def _update_as_read(table: Table, names: tuple[str, ...]) -> bool:
    """In plain SQL: building this statement through the ORM cost more than running it."""
    database, (statement, fields) = connections[DEFAULT_DB_ALIAS], _update_statement(names)
    values = [field.get_db_prep_save(getattr(table, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(statement, [*values, table.pk, table.version])
        return bool(cursor.rowcount)


@cache
def _update_statement(names: tuple[str, ...]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [field for field in Table._meta.fields if field.name in names]
    changes = ", ".join(f"{field.column} = %s" for field in fields)
    statement = f"UPDATE {Table._meta.db_table} SET version = version + 1, {changes}"  # noqa: S608
    return f"{statement} WHERE id = %s AND version = %s", fields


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
