"""The Redis cache. Rate limits need it, so it has a fallback that keeps log-ins working."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool

from matador_site.local_cache import LocalCache
from realtime.redis_client import shared_client, try_redis

MOST_OWED_DELETIONS = 10_000

_owed_deletions: set[str] = set()
"""Keys that were deleted while Redis was down. A Redis that only hung would still have them."""


class SharedPool:
    """Gives Django the process's one pool. Django builds a new cache object for each context."""

    @staticmethod
    def from_url(url: str, **options: Any) -> ConnectionPool:
        return shared_client().connection_pool


def _or_local(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, key: Any, *args: Any, **kwargs: Any) -> Any:
        def in_redis(_redis: object) -> Any:
            if owed := list(_owed_deletions):
                RedisCache.delete_many(self, owed)
                _owed_deletions.difference_update(owed)
            return getattr(RedisCache, name)(self, key, *args, **kwargs)

        def in_memory() -> Any:
            if name == "delete" and len(_owed_deletions) < MOST_OWED_DELETIONS:
                _owed_deletions.add(key)
            return getattr(LocalCache("", {}), name)(key, *args, **kwargs)

        return try_redis(in_redis, in_memory)

    return method


class SharedCache(RedisCache):
    """A Redis cache that falls back to each process's own memory while Redis is down."""

    add = _or_local("add")
    delete = _or_local("delete")
    get = _or_local("get")
    get_many = _or_local("get_many")
    set = _or_local("set")
