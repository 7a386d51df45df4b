"""What the header and the bar beneath it tell a player, on whatever page they have open."""

from typing import NamedTuple

from accounts.login.sockets import user_group
from accounts.models import User
from games.models import Seek
from games.selectors.history import running_games
from games.selectors.slow_games import waiting_for
from notifications.kinds import QUIET
from notifications.models import Notification
from notifications.services import unread
from realtime import stamps

MOST_COUNTED = 99


class Header(NamedTuple):
    stamp: object
    unread: int
    turns: int
    """How many slow games wait for the player's move."""
    notification: Notification | None
    under_way: str
    """The code of a live game of theirs whose clock is running, at another table."""
    is_seeking: bool


def header_for(player: User, *, at: str = "") -> Header:
    """A player's calls, apart from any that the table `at`, which they have open, shows itself."""
    stamp, told = (
        stamps.current_stamp(user_group(player.pk)),
        list(unread(player)[: MOST_COUNTED + 1]),
    )
    under_way = running_games(player).exclude(code=at).values_list("code", flat=True).first() or ""
    shown = [
        one
        for one in told
        if one.kind not in QUIET
        and one.facts.get("follows") != at
        and not any(code and code in one.link for code in (at, under_way))
    ]
    first = max(shown, key=lambda one: one.is_call, default=None)
    is_seeking = Seek.objects.filter(player=player).exists()
    return Header(stamp, len(told), waiting_for(player).count(), first, under_way, is_seeking)
