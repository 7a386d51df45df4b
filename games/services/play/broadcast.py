"""Sending a table's state to its sockets. This follows the commit, so a failure undoes nothing."""

from datetime import datetime
from typing import Protocol

from games.selectors.state import TableState
from games.services.play.alarms import alarms
from games.services.play.memory import follow_move
from realtime import outbox
from realtime.layers import Event


class Follower(Protocol):
    """A socket or a waiting request that follows a table, with the last state that it heard."""

    code: str
    state: TableState


followers: set[Follower] = set()
"""This process's followers. A sweep finds any that have missed an event."""


def table_group(code: str) -> str:
    return f"table.{code}"


def bot_group(player_id: int | None) -> str:
    """The group in which a bot account hears of all its tables."""
    return f"bot.{player_id}"


def groups_for(state: TableState) -> list[str]:
    """The groups that hear of a change to this table."""
    bots = [bot_group(seat.player_id) for seat in state.facts.seats if seat.is_bot_account]
    return [table_group(state.facts.code), *bots]


def announce(state: TableState, *, due_at: datetime | None, is_move: bool) -> None:
    """Set the referee's alarm, and send a table's committed state to its followers.

    `is_move` says that the commit stored only the fields that a move can change.
    """
    alarms.set(state.facts.code, due_at)
    event = {"type": "table.changed", "state": state, "is_move": is_move}
    for group in groups_for(state):
        outbox.send(group, event)


def pack_change(event: Event) -> Event:
    return event | {"state": event["state"].packed()}


def unpack_change(event: Event) -> Event:
    """Read a change that another process made, and keep this process's copy of the table fresh."""
    state = TableState.unpacked(event["state"])
    if event["is_move"]:
        follow_move(state)
    return event | {"state": state}
