"""What the header and the bar beneath it tell a player, on whatever page they have open."""

from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.models import User
from accounts.sockets import user_group
from games.models import Seek, Status, Table
from games.selectors.history import running_games
from notifications.kinds import QUIET
from notifications.models import Notification
from notifications.services import unread
from realtime import news

MOST_COUNTED = 99


class Calls(NamedTuple):
    stamp: object
    unread: int
    turns: int
    """How many slow games wait for the player's move."""
    notification: Notification | None
    under_way: str
    """The code of a live game of theirs whose clock is running, at another table."""
    is_seeking: bool


def calls_for(player: User, *, at: str = "") -> Calls:
    """A player's calls, apart from any that the table `at`, which they have open, shows itself."""
    stamp, told = news.stamp(user_group(player.pk)), list(unread(player)[: MOST_COUNTED + 1])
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
    return Calls(stamp, len(told), waiting_for(player).count(), first, under_way, is_seeking)


def waiting_for(player: User) -> QuerySet[Table]:
    """The slow games in which it is a player's turn, with the soonest deadline first."""
    theirs = Table.objects.filter(seats__player=player, seats__number=F("awaited"))
    return theirs.order_by("deadline", "pk")


def game_after(code: str, player: User) -> Table | None:
    """Where to go after a move in a slow game, unless it ended a round, whose sum is to be seen."""
    played = Table.objects.at_pace(is_slow=True).filter(code=code, status=Status.PLAYING).first()
    if played is None or played.game.round.ended or not played.game.round.history:
        return None
    waiting = waiting_for(player)
    return None if played in waiting else waiting.first()
