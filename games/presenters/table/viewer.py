"""Who is looking at a table."""

from typing import NamedTuple

from accounts.models import Site, User
from accounts.people.blocking import blocked_by
from accounts.people.following import followed_by
from accounts.words.language import active_language


class Viewer(NamedTuple):
    player_id: int | None
    is_registered: bool
    language: str
    site_url: str
    """The base URL at which another device can reach this site, with no trailing slash."""
    follows: frozenset[int] = frozenset()
    blocked: frozenset[int] = frozenset()
    """The ids of the players whom the viewer blocks. Their rematch offers are hidden."""
    allows_guests: bool = True

    @classmethod
    def of(cls, player: User | None, *, site_url: str) -> "Viewer":
        """Build the viewer for the current request or socket, in the active language."""
        is_registered = player is not None and not player.is_guest
        allows_guests = is_registered or Site.get().allows_guests
        viewer = cls(None, is_registered, active_language(), site_url, allows_guests=allows_guests)
        if player is None:
            return viewer
        return viewer._replace(
            player_id=player.pk, follows=followed_by(player.pk), blocked=blocked_by(player)
        )
