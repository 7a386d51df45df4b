"""Sending a table's state to its sockets. This follows the commit, so a failure undoes nothing."""

from datetime import datetime
from typing import Protocol

from games.selectors.state import TableState
from games.services.play.alarms import alarms
from games.services.play.memory import follow_move
from realtime import outbox
from realtime.layers import Event


class Follower(Protocol):
    """A socket or a waiting request that is in a table's group, with the last state it heard."""

    code: str
    state: TableState


followers: set[Follower] = set()
"""This process's followers. A sweep finds any that have missed an event."""


def table_group(code: str) -> str:
    return f"table.{code}"


def announce(state: TableState, *, due_at: datetime | None, is_move: bool) -> None:
    """Set the referee's alarm, and send a table's committed state to its followers.

    `is_move` says that the commit stored only the fields that a move can change.
    """
    alarms.set(state.facts.code, due_at)
    event = {"type": "table.changed", "state": state, "is_move": is_move}
    outbox.send(table_group(state.facts.code), event)


def pack_change(event: Event) -> Event:
    return event | {"state": event["state"].packed()}


def unpack_change(event: Event) -> Event:
    """Read a change that another process made, and keep this process's copy of the table fresh."""
    state = TableState.unpacked(event["state"])
    if event["is_move"]:
        follow_move(state)
    return event | {"state": state}
