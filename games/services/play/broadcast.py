"""Sending a table's state to its sockets. This follows the commit, so a failure undoes nothing."""

from datetime import datetime

from games.selectors.state import TableState
from games.services.play.alarms import alarms
from realtime.outbox import outbox


def table_group(code: str) -> str:
    return f"table.{code}"


def announce(state: TableState, *, due_at: datetime | None) -> None:
    """Set the referee's alarm, and send a table's committed state to its sockets."""
    alarms.set(state.facts.code, due_at)
    outbox.send(table_group(state.facts.code), {"type": "table.changed", "state": state.packed()})
