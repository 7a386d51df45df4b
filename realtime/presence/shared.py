"""Presence in Redis, for several processes."""

import asyncio
import json
import time
from collections.abc import Callable, Collection
from datetime import timedelta
from typing import Any, ParamSpec, TypeVar

from realtime.batching import in_batches
from realtime.outage import redis_outage
from realtime.presence.local import Presence
from realtime.redis_client import shared_client, try_redis

P = ParamSpec("P")
T = TypeVar("T")

RENEWED_SECONDS = 15
"""How long Redis keeps an open-ended lease after its process last renewed it."""
KEPT_SECONDS = 600
ROOMS_A_CALL = 200

# Scripts let one command cover many rooms. A command costs this process far more than a room does.
_WRITE = """
for room, leases in pairs(cjson.decode(ARGV[1])) do
  for _, lease in ipairs(leases) do redis.call('ZADD', room, ARGV[2], lease) end
  redis.call('ZREMRANGEBYSCORE', room, 0, ARGV[3])
  redis.call('EXPIRE', room, ARGV[4])
end
"""
_READ = """
local found = {}
for number, room in ipairs(cjson.decode(ARGV[1])) do
  found[number] = redis.call('ZRANGEBYSCORE', room, ARGV[2], '+inf')
end
return found
"""


class SharedPresence(Presence):
    """Presence that stores each room as a Redis sorted set of leases, scored by expiry time.

    Each process also keeps its own leases in memory, and answers from them while Redis is down.
    `maintain` writes the open-ended leases again, so a restarted Redis soon has them back.
    """

    @property
    def may_lack_members(self) -> bool:
        return redis_outage.is_recent

    def enter(self, room: str, member: str, lease: str, lasts: timedelta | None = None) -> None:
        super().enter(room, member, lease, lasts)
        _write({room: [(member, lease)]}, lasts.total_seconds() if lasts else RENEWED_SECONDS)

    def leave(self, room: str, member: str, lease: str) -> None:
        super().leave(room, member, lease)
        try_redis(lambda redis: redis.zrem(_key(room), f"{member} {lease}"))

    def members(self, room: str) -> frozenset[str]:
        # A script would copy each lease twice more, and the site's own room is large.
        stored: list[Any] = try_redis(
            lambda redis: redis.zrangebyscore(_key(room), time.time(), "+inf"), list
        )
        return super().members_by_room([room])[room] | _holders(stored)

    def members_by_room(self, rooms: Collection[str]) -> dict[str, frozenset[str]]:
        found, keys = super().members_by_room(rooms), json.dumps([_key(room) for room in rooms])
        stored: list[list[bytes]] = try_redis(
            lambda redis: redis.eval(_READ, 0, keys, time.time()), list
        )
        for room, leases in zip(rooms, stored, strict=False):
            found[room] |= _holders(leases)
        return found

    def maintain(self) -> None:
        super().maintain()
        for rooms in in_batches(self.open_ended().items(), ROOMS_A_CALL):
            _write(dict(rooms), RENEWED_SECONDS)

    def clear(self) -> None:
        super().clear()
        for key in shared_client().scan_iter(_key("*")):
            shared_client().delete(key)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(work, *args, **kwargs)


def _key(room: str) -> str:
    return f"matador.presence.{room}"


def _holders(leases: list[bytes]) -> set[str]:
    return {lease.decode().partition(" ")[0] for lease in leases}


def _write(rooms: dict[str, list[tuple[str, str]]], seconds: float) -> None:
    """Store leases, given as (member, lease) pairs by room, to last for `seconds`."""
    leases = json.dumps({_key(room): list(map(" ".join, held)) for room, held in rooms.items()})
    now = time.time()
    try_redis(lambda redis: redis.eval(_WRITE, 0, leases, now + seconds, now, KEPT_SECONDS))
