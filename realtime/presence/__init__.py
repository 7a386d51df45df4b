"""Who is here. A member is in a room while any of their leases on it lasts."""

import hashlib
from datetime import timedelta

from django.conf import settings

from realtime.presence.local import Presence

MAINTENANCE_INTERVAL = timedelta(seconds=5)
SITE = "site"
PAGE = "page"
"""The lease of a page that has no socket, and shows that it is open by loading itself again."""


def member_room(member: str) -> str:
    """The room that holds one member's own sockets, so that they can be counted."""
    return f"member.{member}"


def member_name(player_id: int | None, browser: str) -> str:
    """A person's name in any room. A visitor's tabs count as one, by a cookie that they share."""
    if player_id is not None:
        return str(player_id)
    return "v" + hashlib.sha256(browser.encode(errors="replace")).hexdigest()[:16]


async def maintain_presence() -> None:
    await presence.run(presence.maintain)


def _configured() -> Presence:
    if not settings.REDIS_URL:
        return Presence()
    from realtime.presence.shared import SharedPresence  # noqa: PLC0415

    return SharedPresence(settings.REDIS_URL)


presence = _configured()
