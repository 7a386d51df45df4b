"""What needs a player who is looking at some other page."""

from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from games.models import Seat, Seek, Status
from games.models.tables import LIVE
from games.models.terms import origins


class Call(StrEnum):
    """The most pressing first."""

    PAIRED = "paired"
    STARTED = "started"
    FULL = "full"
    OFFERED = "offered"
    SEEKING = "seeking"
    LISTENING = "listening"
    """Nothing yet, but the player has a seat in a waiting room."""


class Summons(NamedTuple):
    call: Call
    code: str = ""


def summons_for(player_id: int, *, at: str = "") -> Summons | None:
    """The most pressing call to a player, apart from the table `at`, which they have open."""
    seats: QuerySet[Any] = (
        Seat.objects.filter(player=player_id, forfeited_at=None, table__status__in=LIVE)
        .filter(table__origin__in=origins(lambda terms: terms.has_company))
        .exclude(table__code=at)
        .select_related("table")
        .annotate(follows=F("table__rematch_of__code"))
    )
    calls = [(_call_to(seat, is_on_show=seat.follows == at), seat.table.code) for seat in seats]
    found = [Summons(call, code) for call, code in calls if call]
    if Seek.objects.filter(player=player_id).exists():
        found.append(Summons(Call.SEEKING))
    return min(found, key=lambda summons: list(Call).index(summons.call), default=None)


def _call_to(seat: Seat, *, is_on_show: bool) -> Call | None:
    """A rematch is on show at the game that it follows, whose result has Accept and Decline."""
    table = seat.table
    if table.status == Status.PLAYING:
        return Call.STARTED if table.time_control.is_timed or not seat.has_moved else None
    if table.terms.is_appointment:
        return Call.PAIRED
    is_hosts = table.host_id == seat.player_id
    if table.terms.is_offer:
        return Call.LISTENING if is_hosts or seat.confirmed or is_on_show else Call.OFFERED
    return Call.FULL if is_hosts and not table.free_numbers else Call.LISTENING
