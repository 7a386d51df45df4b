"""Who is online, and where. A room is a named place, such as the site or a table.

Each open socket or page holds a lease on a room. A member is in the room while they hold any lease.
"""

import hashlib
from datetime import timedelta

from django.conf import settings

from realtime.presence.local import Presence

MAINTENANCE_INTERVAL = timedelta(seconds=5)
SITE = "site"
PAGE = "page"
"""The lease name for a page with no socket, which shows that it is still open by reloading."""


def member_room(member: str) -> str:
    """The room that holds one member's own sockets, so that they can be counted."""
    return f"member.{member}"


def member_name(player_id: int | None, browser: str) -> str:
    """A person's id in rooms: a player's id, or a hash of a cookie shared by a visitor's tabs."""
    if player_id is not None:
        return str(player_id)
    return "v" + hashlib.sha256(browser.encode(errors="replace")).hexdigest()[:16]


async def maintain_presence() -> None:
    await presence.run(presence.maintain)


def _configured() -> Presence:
    if not settings.REDIS_URL:
        return Presence()
    from realtime.presence.shared import SharedPresence  # noqa: PLC0415

    return SharedPresence()


presence = _configured()
