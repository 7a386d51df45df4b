"""Committing a table's next version, which is how everything that players do is stored.

Some writes go round it, because they move only times and must not make a queued move stale: giving
back downtime, putting off a table that fails, a reminder, and rescheduling after a change of
pace. They are in `games.services.referee`. The chat counts its lines in a column that no commit
writes.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import cache
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field, Model

from accounts.refusals import RefusedError
from games.models import Seat, Status, Table
from games.models.rooms import LOBBY, seats_of
from games.refusals import Refusal, StaleError
from games.services.play.broadcast import announce
from games.services.play.schedule import schedule_for
from games.services.play.telling import tell_of_turn
from realtime import news

MOVE_FIELDS = ("moves", "idle_since", "deadline", "due_at")
SEAT_MOVE_FIELDS = ("has_moved", "away_since", "continued_round")
CHANGING_FIELDS = (
    *MOVE_FIELDS,
    *("status", "host", "pool", "set_aside_pool", "salt", "rematch", "deals_when_full", "awaited"),
    *("ended_at", "outcome", "winner", "annulled_at", "closing_secret"),
)

REMEMBERED_TABLES = 2048

_committed: LRUCache[str, Table] = LRUCache(REMEMBERED_TABLES)
_committed_lock = Lock()


@contextmanager
def locked(code: str) -> Iterator[Table]:
    """A table under lock, for a request that names no version and so queues rather than fail."""
    with transaction.atomic():
        yield Table.objects.select_for_update().get(code=code)


def commit(table: Table, *seats: Seat, fields: tuple[str, ...] = CHANGING_FIELDS) -> None:
    """Store the table's next version, with the seats that changed, and then tell its listeners.

    The update names the version that was read, so of two writers who read the same one, such as
    a second tab or a racing timer, the later raises StaleError and writes nothing. With only
    `MOVE_FIELDS`, a seat's `SEAT_MOVE_FIELDS` are all that is stored of it, and the lobby does not
    hear.
    """
    was_awaited, is_slow = table.awaited, table.time_control.is_slow
    fields = CHANGING_FIELDS if is_slow else fields
    reschedule(table)
    with transaction.atomic() if seats or is_slow else nullcontext():
        if not _update(table, fields, version=table.version):
            raise StaleError
        for seat in seats:
            if fields == MOVE_FIELDS:
                _update(seat, SEAT_MOVE_FIELDS)
            else:
                seat.save()
        if table.awaited != was_awaited:
            tell_of_turn(table, was_awaited)
    table.version += 1
    if fields != MOVE_FIELDS:
        news.mark(LOBBY, *(seats_of(seat.player_id) for seat in table.occupants))
    elif seats:
        news.mark(*(seats_of(seat.player_id) for seat in seats))
    is_plain_move = fields == MOVE_FIELDS and not seats
    transaction.on_commit(lambda: _once_committed(table, is_plain_move), robust=True)


def _once_committed(table: Table, is_plain_move: bool) -> None:
    announce(table, is_plain_move=is_plain_move)
    remember(table)


def remember(table: Table) -> None:
    """Keep a table as it is stored, for its next move. The caller must be done with it."""
    # Downtime moves the times of an away seat with no new version, so that table is read afresh.
    if table.status == Status.PLAYING and not any(seat.away_since for seat in table.occupants):
        with _committed_lock:
            _committed[table.code] = table


def last_committed(code: str) -> Table | None:
    """The table as this process last stored it, which saves a move its reads.

    Only one caller gets it. If it is out of date, a commit of it fails like any other that is.
    """
    with _committed_lock:
        return _committed.pop(code, None)


def _update(row: Table | Seat, names: tuple[str, ...], **as_read: int) -> bool:
    """An update in plain SQL: the ORM took longer to build it than it took to run."""
    database, (statement, fields) = connections[DEFAULT_DB_ALIAS], _statement(type(row), names)
    # A time that we made needs none of the checks that its field would run.
    values = [
        database.ops.adapt_datetimefield_value(value)
        if isinstance(value := getattr(row, field.attname), datetime)
        else field.get_db_prep_save(value, database)
        for field in fields
    ]
    with database.cursor() as cursor:
        cursor.execute(statement, [*values, row.pk, *as_read.values()])
        return bool(cursor.rowcount)


@cache
def _statement(model: type[Model], names: tuple[str, ...]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [field for field in model._meta.fields if field.name in names]
    changes, where = ", ".join(f"{field.column} = %s" for field in fields), "id = %s"
    if model is Table:
        changes, where = f"{changes}, version = version + 1", f"{where} AND version = %s"
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {where}", fields  # noqa: S608


def reschedule(table: Table) -> None:
    table.due, table.deadline, table.awaited = schedule_for(table)
    table.due_at = table.due.at if table.due else None


def playing_seat(table: Table, player_id: int | None) -> Seat:
    """The seat from which this player may act in a game under way."""
    seat = table.seat_of(player_id)
    if seat is None or seat.player is None:
        raise RefusedError(Refusal.WATCHING)
    if not seat.player.is_active:
        raise RefusedError(Refusal.DEACTIVATED)
    if table.status == Status.WAITING:
        raise RefusedError(Refusal.NOT_STARTED)
    if not table.is_live:
        raise RefusedError(Refusal.GAME_OVER)
    if seat.forfeited_at:
        raise RefusedError(Refusal.FORFEITED)
    return seat
