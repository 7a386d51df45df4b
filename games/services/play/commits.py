"""Committing a table's next version, which is how everything that players do is stored.

Some writes go round it, because they move only times and must not make a queued move stale: giving
back downtime, putting off a table that fails, and rescheduling after a change of pace. They are in
`games.services.referee`. The chat counts its lines in a column that no commit writes.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field

from accounts.refusals import RefusedError
from games.models import Seat, Status, Table
from games.models.rooms import LOBBY, seats_of
from games.refusals import Refusal, StaleError
from games.services.play.broadcast import announce
from games.services.play.schedule import schedule_for
from realtime import news

MOVE_FIELDS = ("moves", "idle_since", "deadline", "due_at")
CHANGING_FIELDS = (
    *MOVE_FIELDS,
    *("status", "host", "pool", "set_aside_pool", "salt", "rematch"),
    *("ended_at", "outcome", "winner", "annulled_at"),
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
    `MOVE_FIELDS`, the lobby does not hear of it.
    """
    reschedule(table)
    with transaction.atomic() if seats else nullcontext():
        if not _update_as_read(table, fields):
            raise StaleError
        for seat in seats:
            seat.save()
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


def _update_as_read(table: Table, names: tuple[str, ...]) -> bool:
    """The conditional update, in plain SQL: the ORM took longer to build it than it took to run."""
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
    due, table.deadline = schedule_for(table)
    table.due_at = due.at if due else None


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
