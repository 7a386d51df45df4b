"""The cache of a site that has one process."""

from datetime import timedelta
from typing import Any

from django.core.cache.backends.locmem import LocMemCache

SWEEP_INTERVAL = timedelta(minutes=1)

_keys_written: set[str] = set()


class LocalCache(LocMemCache):
    """A cache that notes the keys that are set in it, for `sweep_cache`."""

    def set(self, key: str, *args: Any, **kwargs: Any) -> None:
        super().set(key, *args, **kwargs)
        _keys_written.add(key)


def sweep_cache() -> None:
    """Drop expired entries. Some are about network addresses, which must not be kept.

    Django's cache drops an expired entry only when it is looked up, so this looks up every key.
    """
    cache = LocalCache("", {})
    for key in list(_keys_written):
        _keys_written.discard(key)
        if key in cache:
            _keys_written.add(key)
