"""Telling listeners. It comes after the commit, and a failure here undoes nothing."""

from games.models import Table
from games.selectors.state import TableState
from games.services.play.alarms import alarms
from realtime.outbox import outbox


def table_group(code: str) -> str:
    return f"table.{code}"


def announce(table: Table, *, is_plain_move: bool = False) -> None:
    """Set the referee's alarm, and send the table as it is. It must have been committed."""
    alarms.set(table.code, table.due_at)
    last = table.announced
    is_next = is_plain_move and last is not None and last.facts.version + 1 == table.version
    table.announced = state = last.after_move(table) if last and is_next else TableState.of(table)
    outbox.send(table_group(table.code), {"type": "table.changed", "state": state.packed()})
