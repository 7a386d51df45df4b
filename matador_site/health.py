"""`/healthz`, for monitors."""

import asyncio
from collections.abc import Awaitable
from datetime import timedelta

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db.models import F
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Heartbeat
from games.services.referee.loop import referee

PATIENCE_SECONDS = 3


@require_safe
@never_cache
async def health(request: HttpRequest) -> JsonResponse:
    database, layer = await asyncio.gather(
        _succeeds(database_sync_to_async(_check_database)()), _succeeds(_check_channel_layer())
    )
    checks = {"database": database, "channel_layer": layer, "referee": await referee.is_beating()}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def _check_database() -> None:
    """Test the database with a harmless write, since a full or read-only one can still be read."""
    if not Heartbeat.objects.update(at=F("at") + timedelta(microseconds=1)):
        Heartbeat.objects.get_or_create(pk=1, defaults={"at": timezone.now()})


async def _succeeds(check: Awaitable[object]) -> bool:
    try:
        await asyncio.wait_for(check, PATIENCE_SECONDS)
    except Exception:
        return False
    return True


async def _check_channel_layer() -> None:
    layer = get_channel_layer()
    channel = await layer.new_channel()
    heard = asyncio.Event()

    async def listen() -> None:
        # This task must end by being cancelled: only that makes the Redis layer free the channel.
        while await layer.receive(channel):
            heard.set()

    listener = asyncio.create_task(listen())
    try:
        while not heard.is_set():
            await layer.send(channel, {"type": "echo"})
            await asyncio.sleep(0.01)
    finally:
        listener.cancel()
