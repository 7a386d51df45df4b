"""Who is here. A member is in a room while any of their leases on it lasts."""

import hashlib
import math
import time
from collections.abc import Callable
from datetime import timedelta
from threading import Lock
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

SITE = "site"
SEEKING = "seeking"
PAGE = "page"
"""The lease of a page that has no socket, and shows that it is open by loading itself again."""


def table_room(code: str) -> str:
    return f"table.{code}"


def member_name(player_id: int | None, browser: str) -> str:
    """A visitor has no account, so their tabs are counted as one by a cookie that they share."""
    if player_id is not None:
        return str(player_id)
    return "v" + hashlib.sha256(browser.encode(errors="replace")).hexdigest()[:16]


class Presence:
    """Kept in this process's memory."""

    def __init__(self) -> None:
        self._rooms: dict[str, dict[tuple[str, str], float]] = {}
        self._lock = Lock()

    def enter(self, room: str, member: str, lease: str, lasts: timedelta | None = None) -> None:
        """With no length, the lease lasts until it is given up or this process ends."""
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

    def maintain(self) -> None:
        """Forget what has run out. The referee calls this."""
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
        """How the event loop calls the methods above."""
        return work(*args, **kwargs)


presence = Presence()
