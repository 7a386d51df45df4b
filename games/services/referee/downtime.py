"""The referee's heartbeat. After downtime, it extends deadlines so that players lose no time."""

from datetime import datetime

from django.db import transaction
from django.db.models import Expression, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Heartbeat, Seat, Table
from games.policy.timing import DOWNTIME
from games.selectors.state import TableState
from games.services.play.broadcast import announce


@transaction.atomic
def beat() -> datetime:
    """Record and return the time of this heartbeat. After downtime, first extend all deadlines."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    # Read the time after getting the lock, since a long wait for it is downtime too.
    now = timezone.now()
    if now - heartbeat.at > DOWNTIME:
        _extend_deadlines(down_since=heartbeat.at, now=now)
    # Read the time again, or slow work above would look like more downtime at the next beat.
    heartbeat.at = timezone.now()
    heartbeat.save()
    return heartbeat.at


def _extend_deadlines(*, down_since: datetime, now: datetime) -> None:
    """Postpone every unfinished table's timers by the downtime, in a few bulk statements.

    Versions are unchanged, so that a move that was queued during the downtime is still accepted.
    """

    def lost(since: str) -> Expression:
        # A wait that began during the downtime lost only the time since it began.
        return Value(now) - Greatest(F(since), Value(down_since))

    live = Table.objects.live().filter(idle_since__lt=now)
    # Lock in id order, like all code that locks several tables, to avoid deadlock.
    list(live.select_for_update().order_by("pk").values_list("pk"))
    live.update(
        **{name: F(name) + lost("idle_since") for name in ("idle_since", "deadline", "due_at")}
    )
    for name in ("away_since", "stopped_waiting_at"):
        seats = Seat.objects.filter(table__in=Table.objects.live(), **{f"{name}__lt": now})
        seats.update(**{name: F(name) + lost(name)})
    transaction.on_commit(_announce_countdowns, robust=True)


def _announce_countdowns() -> None:
    """Broadcast the new deadlines. Skip slow games, which may be thousands and count in hours."""
    for table in Table.objects.live().at_pace(is_slow=False).exclude(deadline=None).with_seats():
        announce(TableState.of(table), due_at=table.due_at)
