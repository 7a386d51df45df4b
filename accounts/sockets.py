"""Cutting a user's sockets, which know only who was logged in when they opened."""

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def cut_sockets(user_id: int) -> None:
    """Close them once the transaction commits. Each browser reconnects as whoever it now is."""
    send = async_to_sync(get_channel_layer().group_send)
    transaction.on_commit(lambda: send(user_group(user_id), {"type": "user.cut"}), robust=True)
