"""Presence in Redis, for several processes."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import ParamSpec, TypeVar, cast

from redis import Redis, RedisError
from redis.client import Pipeline

from realtime.presence.local import Presence

P = ParamSpec("P")
T = TypeVar("T")

RENEWED_SECONDS = 15
"""How long Redis keeps an open-ended lease after its process last renewed it."""
KEPT_SECONDS = 600


class SharedPresence(Presence):
    """Presence that stores each room as a Redis sorted set of leases, scored by expiry time.

    Each process also keeps its own leases in memory, and answers from them while Redis is down.
    `maintain` writes the open-ended leases again, so a restarted Redis soon has them back.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._redis = Redis.from_url(
            url, decode_responses=True, socket_timeout=1, socket_connect_timeout=1, retry=None
        )

    def enter(self, room: str, member: str, lease: str, lasts: timedelta | None = None) -> None:
        super().enter(room, member, lease, lasts)
        until = time.time() + (lasts.total_seconds() if lasts else RENEWED_SECONDS)
        with suppress(RedisError), self._redis.pipeline(transaction=False) as pipeline:
            _write(pipeline, room, {f"{member} {lease}": until})
            pipeline.execute()

    def leave(self, room: str, member: str, lease: str) -> None:
        super().leave(room, member, lease)
        with suppress(RedisError):
            self._redis.zrem(_key(room), f"{member} {lease}")

    def members(self, room: str) -> frozenset[str]:
        leases: list[str] = []
        with suppress(RedisError):
            leases = cast("list[str]", self._redis.zrangebyscore(_key(room), time.time(), "+inf"))
        return super().members(room) | {lease.partition(" ")[0] for lease in leases}

    def maintain(self) -> None:
        super().maintain()
        until = time.time() + RENEWED_SECONDS
        with suppress(RedisError), self._redis.pipeline(transaction=False) as pipeline:
            for room, leases in self.open_ended().items():
                _write(pipeline, room, {f"{member} {lease}": until for member, lease in leases})
            pipeline.execute()

    def clear(self) -> None:
        super().clear()
        for key in self._redis.scan_iter(_key("*")):
            self._redis.delete(key)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(work, *args, **kwargs)


def _key(room: str) -> str:
    return f"matador.presence.{room}"


def _write(pipeline: Pipeline, room: str, leases: dict[str, float]) -> None:
    pipeline.zadd(_key(room), leases)
    pipeline.zremrangebyscore(_key(room), 0, time.time())
    pipeline.expire(_key(room), KEPT_SECONDS)
