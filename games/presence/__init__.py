"""Who is here. A member is in a room while any of their leases on it lasts."""

import hashlib

from django.conf import settings

from games.presence.local import Presence

SITE = "site"
SEEKING = "seeking"
PAGE = "page"
"""The lease of a page that has no socket, and shows that it is open by loading itself again."""


def table_room(code: str) -> str:
    return f"table.{code}"


def member_room(member: str) -> str:
    """Holds one member's own sockets, so that they can be counted."""
    return f"member.{member}"


def member_name(player_id: int | None, browser: str) -> str:
    """A visitor has no account, so their tabs are counted as one by a cookie that they share."""
    if player_id is not None:
        return str(player_id)
    return "v" + hashlib.sha256(browser.encode(errors="replace")).hexdigest()[:16]


def _configured() -> Presence:
    if not settings.REDIS_URL:
        return Presence()
    from games.presence.shared import SharedPresence  # noqa: PLC0415

    return SharedPresence(settings.REDIS_URL)


presence = _configured()
