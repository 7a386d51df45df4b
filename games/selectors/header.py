"""The data for the page header and the notification bar beneath it, on every page."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.login.sockets import user_group
from accounts.models import User
from games.models import Seek
from games.policy.pairing import OFFER_AFTER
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
    """The code of another table, if any, where the player is in a game with a running clock."""
    is_seeking: bool
    offer_in_ms: int
    """While seeking, how long it is until other games are offered. It is 0 once they are."""


def header_for(player: User, *, at: str = "") -> Header:
    """The player's header. `at` is the code of the table they have open, whose news is left out."""
    stamp, notices = (
        stamps.current_stamp(user_group(player.pk)),
        list(unread(player)[: MOST_COUNTED + 1]),
    )
    under_way = running_games(player).exclude(code=at).values_list("code", flat=True).first() or ""
    shown = [
        notice
        for notice in notices
        if notice.kind not in QUIET
        and notice.facts.get("follows") != at
        and not any(code and code in notice.link for code in (at, under_way))
    ]
    first = max(shown, key=lambda notice: notice.needs_attention, default=None)
    since = Seek.objects.filter(player=player).values_list("created_at", flat=True).first()
    wait = since + OFFER_AFTER - timezone.now() if since else timedelta()
    offer_in_ms, turns = max(wait // timedelta(milliseconds=1), 0), waiting_for(player).count()
    return Header(stamp, len(notices), turns, first, under_way, since is not None, offer_in_ms)
