"""Reaching a user's open sockets, which know only who was logged in when they opened."""

from realtime.outbox import publish


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def cut_sockets(user_id: int, *, is_suspended: bool = False) -> None:
    """Close a user's sockets. Each reconnects as whoever it now is, or reads of its suspension."""
    publish(user_group(user_id), {"type": "user.cut", "is_suspended": is_suspended})


def tell_sockets(user_id: int) -> None:
    """Have a user's open pages show their standing afresh, each in its own language."""
    publish(user_group(user_id), {"type": "user.told"})
