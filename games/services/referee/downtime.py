"""Heartbeats, and giving players back the time for which the site was down.

The site counts as down while any of its processes is silent, since that process's players cannot
move. Nobody runs out of time meanwhile, and afterwards every deadline is extended.
"""

from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Expression, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Heartbeat, Seat, Table
from games.policy.timing import DOWNTIME, RECONNECTING, SILENT_PROCESS_LIMIT


class Beat(NamedTuple):
    at: datetime
    clocks_ran_until: datetime
    """The referee may enforce a deadline that is no later than this."""


def beat() -> Beat:
    """Record this process's heartbeat. If downtime has just ended, first extend all deadlines."""
    heartbeats, now = list(Heartbeat.objects.all()), timezone.now()
    if _downtime_has_ended(heartbeats, now):
        _give_back_downtime()
        heartbeats, now = list(Heartbeat.objects.all()), timezone.now()
    # The time is from before this write, so that a wait for the write counts as downtime.
    Heartbeat.store_own(now)
    is_just_back = any(each.back_at and now - each.back_at < RECONNECTING for each in heartbeats)
    own = now - RECONNECTING if is_just_back else now + DOWNTIME
    others = [each.at for each in heartbeats if each.process != settings.PROCESS_NAME]
    return Beat(now, min([own, *others]))


def _downtime_has_ended(heartbeats: list[Heartbeat], now: datetime) -> bool:
    """Whether this process is back after a silence, or another has been silent for too long."""
    return any(
        now - each.at
        > (DOWNTIME if each.process == settings.PROCESS_NAME else SILENT_PROCESS_LIMIT)
        for each in heartbeats
    )


@transaction.atomic
def _give_back_downtime() -> None:
    heartbeats = list(Heartbeat.objects.select_for_update().order_by("pk"))
    # Look again after getting the lock, since another process may just have done this.
    if not _downtime_has_ended(heartbeats, now := timezone.now()):
        return
    _extend_deadlines(down_since=min(each.at for each in heartbeats), now=now)
    silent = Heartbeat.objects.filter(at__lt=now - DOWNTIME)
    if not silent.filter(process=settings.PROCESS_NAME).exists():
        silent.filter(at__lt=now - SILENT_PROCESS_LIMIT).delete()
    # Read the time again, or slow work above would look like more downtime at the next beat.
    now = timezone.now()
    silent.update(at=now)
    Heartbeat(process=settings.PROCESS_NAME, at=now, back_at=now).save()


def _extend_deadlines(*, down_since: datetime, now: datetime) -> None:
    """Postpone every unfinished table's timers by the downtime, in a few bulk statements.

    Versions are unchanged, so that a move that was queued during the downtime is still accepted.
    The sweep of the tables then shows the new deadlines to the players.
    """

    def lost(since: str) -> Expression:
        # A wait that began during the downtime lost only the time since it began.
        return Value(now) - Greatest(F(since), Value(down_since))

    live = Table.objects.live().filter(idle_since__lt=now)
    live.lock()
    live.update(
        **{name: F(name) + lost("idle_since") for name in ("idle_since", "deadline", "due_at")}
    )
    for name in ("away_since", "stopped_waiting_at"):
        seats = Seat.objects.filter(table__in=Table.objects.live(), **{f"{name}__lt": now})
        seats.update(**{name: F(name) + lost(name)})
