"""Finding players, and those whom a player already knows."""

from typing import NamedTuple

from django.db.models import Case, Q, When
from django.db.models.functions import Length

from accounts.blocking import blockers_of
from accounts.following import followed_by
from accounts.models import User
from accounts.models.users import name_holds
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
    """The registered players whose names hold this text, the nearest first, and one too many."""
    found = User.objects.filter(name_holds(text), is_active=True, is_guest=False)
    starts_so = Case(When(likeness__startswith=likeness(text), then=0), default=1)
    return list(found.order_by(starts_so, Length("likeness"), "likeness")[: MATCHES + 1])


def acquaintances(viewer: User, online: frozenset[str]) -> list[Acquaintance]:
    """Those whom a player follows or has lately played, with those who are online first.

    Whoever blocks the viewer looks as if they were never online.
    """
    followed = followed_by(viewer.pk)
    played = viewer.seats.exclude(table__moves="").order_by("-table").values("table")[:RECENT_GAMES]
    recent = Seat.objects.filter(table__in=played).values("player")
    known = User.objects.filter(Q(pk__in=followed) | Q(pk__in=recent), is_active=True)
    people = list(known.exclude(pk=viewer.pk).exclude(pk__in=viewer.blocks.values("blocked")))
    here = {person.pk for person in people if str(person.pk) in online} - blockers_of(viewer)
    on_show = Table.objects.filter(status=Status.PLAYING, public=True).at_pace(is_slow=False)
    playing = Seat.objects.filter(player__in=here, forfeited_at=None, table__in=on_show)
    games = dict(playing.order_by("table").values_list("player", "table__code"))
    found = [Acquaintance(p, p.pk in followed, p.pk in here, games.get(p.pk, "")) for p in people]
    return sorted(
        found, key=lambda a: (not a.is_online, not a.is_followed, unaccented(str(a.player)).lower())
    )
