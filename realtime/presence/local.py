"""Presence for one process."""

import math
import time
from collections.abc import Callable
from datetime import timedelta
from threading import Lock
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Presence:
    def __init__(self) -> None:
        self._rooms: dict[str, dict[tuple[str, str], float]] = {}
        self._lock = Lock()

    def enter(self, room: str, member: str, lease: str, lasts: timedelta | None = None) -> None:
        """Take a lease on a room that `lasts` so long, or else until it is given up."""
        until = math.inf if lasts is None else time.time() + lasts.total_seconds()
        with self._lock:
            self._rooms.setdefault(room, {})[member, lease] = until

    def leave(self, room: str, member: str, lease: str) -> None:
        with self._lock:
            self._rooms.get(room, {}).pop((member, lease), None)

    def members(self, room: str) -> frozenset[str]:
        now = time.time()
        with self._lock:
            leases = self._rooms.get(room, {})
            return frozenset(member for (member, _), until in leases.items() if until > now)

    def open_ended(self) -> dict[str, list[tuple[str, str]]]:
        """The members and leases, by room, that last for as long as this process wants."""
        with self._lock:
            return {
                room: held
                for room, leases in self._rooms.items()
                if (held := [key for key, until in leases.items() if until == math.inf])
            }

    def maintain(self) -> None:
        """Forget the leases that have run out. It must be called every few seconds."""
        now = time.time()
        with self._lock:
            self._rooms = {
                room: kept
                for room, leases in self._rooms.items()
                if (kept := {key: until for key, until in leases.items() if until > now})
            }

    def clear(self) -> None:
        with self._lock:
            self._rooms = {}

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call one of the methods above from the event loop."""
        return work(*args, **kwargs)
