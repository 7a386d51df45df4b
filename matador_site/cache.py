"""The Redis cache. Rate limits need it, so it has a fallback that keeps log-ins working."""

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
    """A Redis cache that falls back to each process's own memory while Redis is down."""

    add = _or_local("add")
    delete = _or_local("delete")
    get = _or_local("get")
    set = _or_local("set")
