"""The cache in Redis, which holds rate limits, and must not stop log-ins while it restarts."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from matador_site.local_cache import LocalCache


def _or_local(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(LocalCache("", {}), name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """The Redis cache. While Redis is down, each process counts for itself."""

    add = _or_local("add")
    delete = _or_local("delete")
    get = _or_local("get")
    set = _or_local("set")
