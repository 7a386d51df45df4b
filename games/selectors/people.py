"""Searching for players, and listing the people whom a player knows."""

from collections.abc import Mapping, Sequence
from random import sample
from typing import NamedTuple

from django.db.models import Case, Q, When
from django.db.models.functions import Length

from accounts.models import User
from accounts.models.users import name_contains
from accounts.people.blocking import blocked_by, blockers_of
from accounts.people.following import followed_by
from accounts.spelling import likeness, unaccented
from games.models import Seat, Status, Table

MATCHES = 50
RECENT_GAMES = 20


class Acquaintance(NamedTuple):
    player: User
    is_followed: bool
    is_online: bool
    watch: str
    """The code of a public live game that they are playing now, if any."""


def search_players(text: str) -> list[User]:
    """Registered players whose names contain `text`, best first. An extra result signals more."""
    found = User.objects.filter(name_contains(text), is_active=True, is_guest=False)
    prefix_first = Case(When(likeness__startswith=likeness(text), then=0), default=1)
    return list(found.order_by(prefix_first, Length("likeness"), "likeness")[: MATCHES + 1])


def online_bots(viewer: User, online: frozenset[str]) -> list[User]:
    """Other bot accounts that are online, unless a block stands between them and the viewer."""
    hidden = {viewer.pk, *blocked_by(viewer), *blockers_of(viewer)}
    bots = User.objects.filter(is_bot=True, is_active=True)
    here = [
        pk for pk in bots.values_list("pk", flat=True) if str(pk) in online and pk not in hidden
    ]
    return list(bots.filter(pk__in=sample(here, min(len(here), MATCHES))).order_by("likeness"))


class KnownPlayers(NamedTuple):
    """The people whom a player follows or has recently played."""

    people: Sequence[User] = ()
    followed: frozenset[int] = frozenset()
    blockers: frozenset[int] = frozenset()

    def now(self, online: frozenset[str], playing: Mapping[int, str]) -> list[Acquaintance]:
        """The known people with their current status, online people first.

        Someone who blocks the viewer shows as online only while playing a public game.
        """
        found = []
        for person in self.people:
            is_shown = person.pk not in self.blockers or person.pk in playing
            is_online = is_shown and str(person.pk) in online
            watch = playing.get(person.pk, "") if is_online else ""
            found.append(Acquaintance(person, person.pk in self.followed, is_online, watch))
        return sorted(found, key=lambda one: (not one.is_online, not one.is_followed))


def known_players(viewer: User | None) -> KnownPlayers:
    if viewer is None:
        return KnownPlayers()
    followed = followed_by(viewer.pk)
    played = viewer.seats.exclude(table__moves="").order_by("-table").values("table")[:RECENT_GAMES]
    recent = Seat.objects.filter(table__in=played).values("player")
    known = User.objects.filter(Q(pk__in=followed) | Q(pk__in=recent), is_active=True)
    people = known.exclude(pk=viewer.pk).exclude(pk__in=viewer.blocks.values("blocked"))
    by_name = sorted(people, key=lambda person: unaccented(str(person)).lower())
    return KnownPlayers(by_name, followed, blockers_of(viewer))


def public_games_by_player() -> dict[int, str]:
    """The code of the public live game that each player is in now."""
    on_show = Table.objects.filter(status=Status.PLAYING, public=True).at_pace(is_slow=False)
    seats = Seat.objects.filter(bot="", table__in=on_show)
    return dict(seats.order_by("table").values_list("player", "table__code"))
