"""Reaching a user's open sockets, which know only who was logged in when they opened."""

from accounts.events import publish


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def cut_sockets(user_id: int, *, is_suspended: bool = False) -> None:
    """Each browser reconnects as whoever it now is, or goes to read about its suspension."""
    publish(user_group(user_id), {"type": "user.cut", "is_suspended": is_suspended})


def tell_sockets(user_id: int, notice: str) -> None:
    publish(user_group(user_id), {"type": "user.told", "notice": notice})
