"""`/healthz`, for monitors."""

import asyncio
from datetime import timedelta

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django import db
from django.db.models import F
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Heartbeat
from games.services.referee.loop import referee

PATIENCE_SECONDS = 3


@require_safe
@never_cache
async def health(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": await _database_works(),
        "channel_layer": get_channel_layer().is_working(),
        "referee": await referee.is_beating(),
    }
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


async def _database_works() -> bool:
    try:
        await asyncio.wait_for(database_sync_to_async(_write)(), PATIENCE_SECONDS)
    except (TimeoutError, db.Error):
        return False
    return True


def _write() -> None:
    """Test the database with a harmless write, since a full or read-only one can still be read."""
    Heartbeat.store_own(F("at") + timedelta(microseconds=1))
