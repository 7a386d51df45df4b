"""The cache of one process."""

from datetime import timedelta

from django.core.cache.backends.locmem import LocMemCache

SWEEP_INTERVAL = timedelta(minutes=1)


class LocalCache(LocMemCache):
    """A cache that can drop its expired keys. Some hold network addresses, which must not stay."""

    def sweep(self) -> None:
        with self._lock:  # type: ignore[attr-defined]
            for key in list(filter(self._has_expired, self._cache)):  # type: ignore[attr-defined]
                self._delete(key)  # type: ignore[attr-defined]


def sweep_cache() -> None:
    """Every instance in a process has the same keys, so a new one can sweep for all."""
    LocalCache("", {}).sweep()
