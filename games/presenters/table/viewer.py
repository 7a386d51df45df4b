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
    """Where another device would find this site, with no slash at the end."""
    follows: frozenset[int] = frozenset()
    blocked: frozenset[int] = frozenset()
    """A rematch that one of them offers is not shown."""
    allows_guests: bool = True

    @classmethod
    def of(cls, player: User | None, *, site_url: str) -> "Viewer":
        """The viewer behind the request or the socket that is being answered."""
        is_registered = player is not None and not player.is_guest
        allows_guests = is_registered or Site.get().allows_guests
        viewer = cls(None, is_registered, active_language(), site_url, allows_guests=allows_guests)
        if player is None:
            return viewer
        return viewer._replace(
            player_id=player.pk, follows=followed_by(player.pk), blocked=blocked_by(player)
        )
