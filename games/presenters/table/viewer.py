"""Who is looking at a table."""

from typing import NamedTuple

from accounts.language import active_language
from accounts.models import User


class Viewer(NamedTuple):
    player_id: int | None
    is_registered: bool
    language: str
    site_url: str
    """Where another device would find this site, with no slash at the end."""

    @classmethod
    def of(cls, player: User | None, *, site_url: str) -> "Viewer":
        """The viewer behind the request or the socket that is being answered."""
        is_registered = player is not None and not player.is_guest
        return cls(player.pk if player else None, is_registered, active_language(), site_url)
