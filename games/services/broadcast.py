"""Telling listeners. It comes after the commit, and a failure here undoes nothing."""

from django.db import transaction

from accounts.events import outbox, publish
from games.models import Table
from games.selectors.state import TableState
from games.services.alarms import alarms


def table_group(code: str) -> str:
    return f"table.{code}"


def announce(table: Table) -> None:
    """Once the transaction commits, set the referee's alarm and send the table as it then is."""

    def tell() -> None:
        alarms.set(table.code, table.due_at)
        event = {"type": "table.changed", "state": TableState.of(table).encode()}
        outbox.send(table_group(table.code), event)

    transaction.on_commit(tell, robust=True)


def nudge(group: str, event_type: str) -> None:
    """Once the transaction commits, tell a group that it has something new to read."""
    publish(group, {"type": event_type})
