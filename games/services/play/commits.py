"""Committing a table's next version, which is how everything that players do is stored.

A few writes in `games.services.referee` bypass this, because they change only times and must not
make a queued move stale: extending deadlines after downtime, sending a reminder, and rescheduling
after a change of pace. Chat bypasses it too, and has its own counter, `chat_version`.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from accounts.refusals import RefusedError
from games.models import Seat, Status, Table
from games.models.rooms import LOBBY, seats_topic
from games.refusals import Refusal, StaleError
from games.selectors.state import TableState
from games.services.play.broadcast import announce
from games.services.play.memory import remember, state_before_move
from games.services.play.notifying import notify_of_turn
from games.services.play.schedule import DueTask, schedule_for
from realtime import stamps

MOVE_FIELDS = ("moves", "idle_since", "deadline", "due_at")
COVER_FIELDS = (*MOVE_FIELDS, "uncovered")
SEAT_MOVE_FIELDS = ("has_moved", "away_since", "continued_round")
CHANGING_FIELDS = (
    *COVER_FIELDS,
    *("status", "host", "pool", "set_aside_pool", "salt", "rematch", "deals_when_full", "awaited"),
    *("ended_at", "outcome", "winner", "annulled_at", "closing_secret"),
)


@contextmanager
def locked(code: str) -> Iterator[Table]:
    """Lock a table and yield it, so that competing requests wait instead of raising StaleError."""
    with transaction.atomic():
        yield Table.objects.select_for_update().get(code=code)


def commit(table: Table, *seats: Seat, fields: tuple[str, ...] = CHANGING_FIELDS) -> None:
    """Store the table's next version with the seats that changed, and then broadcast it.

    If the version has changed since the table was read, as when a second tab or a timer wrote
    first, this raises StaleError and writes nothing. With `fields=MOVE_FIELDS`, only the seats'
    `SEAT_MOVE_FIELDS` are stored. The lobby is refreshed only with `CHANGING_FIELDS`, which a slow
    game always uses.
    """
    was_awaited, is_slow = table.awaited, table.time_control.is_slow
    fields = CHANGING_FIELDS if is_slow else fields
    due = reschedule(table)
    with transaction.atomic() if seats or is_slow else nullcontext():
        if not (_store_move(table) if fields == MOVE_FIELDS else _store(table, fields)):
            raise StaleError
        for seat in seats:
            seat.save(update_fields=SEAT_MOVE_FIELDS if fields == MOVE_FIELDS else None)
        if table.awaited != was_awaited:
            notify_of_turn(table, was_awaited)
    table.version += 1
    if fields == CHANGING_FIELDS:
        people = [table.host_id] if table.terms.is_one_device else []
        people += [seat.player_id for seat in table.occupants]
        stamps.mark_changed(LOBBY, *map(seats_topic, people))
    elif seats:
        stamps.mark_changed(*(seats_topic(seat.player_id) for seat in seats))
    is_move = fields == MOVE_FIELDS
    transaction.on_commit(lambda: _once_committed(table, due, is_move, bool(seats)), robust=True)


def _once_committed(table: Table, due: DueTask | None, is_move: bool, has_seats: bool) -> None:
    before = state_before_move(table) if is_move and not has_seats else None
    state = before.after_move(table) if before else TableState.of(table)
    announce(state, due_at=table.due_at, is_move=is_move)
    remember(table, state=state, due=due)


def _store(table: Table, fields: tuple[str, ...]) -> bool:
    """Store some of a table's fields as its next version, unless its version has changed."""
    values = {name: table.serializable_value(name) for name in fields}
    as_read = Table.objects.filter(pk=table.pk, version=table.version)
    return bool(as_read.update(version=table.version + 1, **values))


def _store_move(table: Table) -> bool:
    """The same as `_store` for `MOVE_FIELDS`, in plain SQL, which saves 16% of a move's CPU."""
    database = connections[DEFAULT_DB_ALIAS]
    times = (table.idle_since, table.deadline, table.due_at)
    with database.cursor() as cursor:
        cursor.execute(
            "UPDATE games_table SET moves = %s, idle_since = %s, deadline = %s, due_at = %s,"
            " version = version + 1 WHERE id = %s AND version = %s",
            [
                table.moves,
                *map(database.ops.adapt_datetimefield_value, times),
                table.pk,
                table.version,
            ],
        )
        return bool(cursor.rowcount)


def reschedule(table: Table) -> DueTask | None:
    """Set `due_at`, `deadline` and `awaited` from the schedule, unsaved. Return the next task."""
    due, table.deadline, table.awaited = schedule_for(table)
    table.due_at = due.at if due else None
    return due


def playing_seat(table: Table, player_id: int | None) -> Seat:
    """Return the player's seat in a game under way, or refuse if they may not act in it."""
    seat = table.seat_of(player_id)
    if seat is None or (user := seat.acting_user) is None:
        raise RefusedError(Refusal.WATCHING)
    if not user.is_active:
        raise RefusedError(Refusal.DEACTIVATED)
    if table.status == Status.WAITING:
        raise RefusedError(Refusal.NOT_STARTED)
    if not table.is_live:
        raise RefusedError(Refusal.GAME_OVER)
    if seat.forfeited_at:
        raise RefusedError(Refusal.FORFEITED)
    return seat
