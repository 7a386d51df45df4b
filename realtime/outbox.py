"""Sending events from synchronous code, which never waits for them to be delivered."""

from channels.layers import get_channel_layer
from django.db import transaction

from realtime.handover import handover
from realtime.layers import Event


def send(group: str, event: Event) -> None:
    layer = get_channel_layer()
    if not handover.call(layer.deliver, group, event):
        layer.deliver_from_command(group, event)


def publish(group: str, event: Event) -> None:
    """Send an event to a group, once the transaction commits."""
    transaction.on_commit(lambda: send(group, event), robust=True)
