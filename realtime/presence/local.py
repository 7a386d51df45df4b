"""Presence for one process."""

import math
import time
from collections.abc import Callable, Collection
from datetime import timedelta
from threading import Lock
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Presence:
    def __init__(self) -> None:
        self._rooms: dict[str, dict[tuple[str, str], float]] = {}
        self._lock = Lock()

    @property
    def may_lack_members(self) -> bool:
        """Whether rooms may be missing people. Check this after a read, since a read can fail."""
        return False

    def enter(self, room: str, member: str, lease: str, lasts: timedelta | None = None) -> None:
        """Put a member in a room for the time `lasts` or, if that is None, until `leave`."""
        until = math.inf if lasts is None else time.time() + lasts.total_seconds()
        with self._lock:
            self._rooms.setdefault(room, {})[member, lease] = until

    def leave(self, room: str, member: str, lease: str) -> None:
        with self._lock:
            self._rooms.get(room, {}).pop((member, lease), None)

    def members(self, room: str) -> frozenset[str]:
        return self.members_by_room([room])[room]

    def members_by_room(self, rooms: Collection[str]) -> dict[str, frozenset[str]]:
        now, found = time.time(), {}
        with self._lock:
            for room in rooms:
                leases = self._rooms.get(room, {}).items()
                found[room] = frozenset([member for (member, _), until in leases if until > now])
        return found

    def open_ended(self) -> dict[str, list[tuple[str, str]]]:
        """The (member, lease) pairs that have no expiry time, by room."""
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
        """From the event loop, call a function that uses presence or the cache and may block."""
        return work(*args, **kwargs)
