"""Reaching a user's open sockets, which know only who was logged in when they opened."""

from realtime import stamps
from realtime.outbox import publish


def user_group(user_id: int) -> str:
    """The group of a user's sockets, and the topic of what their header shows."""
    return f"user.{user_id}"


def close_sockets(user_id: int, *, is_suspended: bool = False) -> None:
    """Close a user's sockets. Each reconnects as whoever it now is, or reads of its suspension."""
    publish(user_group(user_id), {"type": "user.cut", "is_suspended": is_suspended})


def refresh_header(user_id: int, *, except_at: str = "") -> None:
    """Have a user's open pages show their header afresh, apart from those at one table."""
    if not except_at:
        stamps.mark_changed(user_group(user_id))
    publish(user_group(user_id), {"type": "user.header_changed", "except_at": except_at})
