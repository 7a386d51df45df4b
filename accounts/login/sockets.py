"""Sending events to a user's open sockets, which know only who was logged in when they opened."""

from realtime import stamps
from realtime.outbox import publish


def user_group(user_id: int) -> str:
    """The name of the channel group for a user's sockets, and of the stamp for their header."""
    return f"user.{user_id}"


def close_sockets(user_id: int, *, is_suspended: bool = False) -> None:
    """Close a user's sockets. Each page reconnects as its current user, or shows the suspension."""
    publish(user_group(user_id), {"type": "user.cut", "is_suspended": is_suspended})


def refresh_header(user_id: int, *, except_at: str = "") -> None:
    """Refresh the header on a user's open pages, except at the table whose code is `except_at`."""
    if not except_at:
        stamps.mark_changed(user_group(user_id))
    publish(user_group(user_id), {"type": "user.header_changed", "except_at": except_at})
