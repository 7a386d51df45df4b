"""Telling listeners. It comes after the commit, and a failure here undoes nothing."""

from games.models import Table
from games.selectors.state import TableState
from games.services.play.alarms import alarms
from realtime.outbox import outbox, publish


def table_group(code: str) -> str:
    return f"table.{code}"


def announce(table: Table) -> None:
    """Set the referee's alarm, and send the table as it is. It must have been committed."""
    alarms.set(table.code, table.due_at)
    event = {"type": "table.changed", "state": TableState.of(table).packed()}
    outbox.send(table_group(table.code), event)


def nudge(group: str, event_type: str) -> None:
    """Once the transaction commits, tell a group that it has something new to read."""
    publish(group, {"type": event_type})
