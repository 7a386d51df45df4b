"""The referee's heartbeat, and giving back the time during which no referee ran."""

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
    """Record that a referee is running now, after making up for any gap. Returns that time."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    # Read after the lock is won: the wait for it may itself have been an outage.
    now = timezone.now()
    if now - heartbeat.at > DOWNTIME:
        _give_back_to_all(down_since=heartbeat.at, now=now)
    # Read again, or else a long catching up would itself be taken for the next outage.
    heartbeat.at = timezone.now()
    heartbeat.save()
    return heartbeat.at


def _give_back_to_all(*, down_since: datetime, now: datetime) -> None:
    """Move every wait on by the gap, in a few statements however many tables there are.

    Versions stay, so that a move that was queued during the outage still counts.
    """

    def lost(since: str) -> Expression:
        # What began during the gap has lost only the part of it since then.
        return Value(now) - Greatest(F(since), Value(down_since))

    live = Table.objects.live().filter(idle_since__lt=now)
    # Locked in the order that every other writer of several tables uses.
    list(live.select_for_update().order_by("pk").values_list("pk"))
    live.update(
        **{name: F(name) + lost("idle_since") for name in ("idle_since", "deadline", "due_at")}
    )
    for name in ("away_since", "stopped_waiting_at"):
        seats = Seat.objects.filter(table__in=Table.objects.live(), **{f"{name}__lt": now})
        seats.update(**{name: F(name) + lost(name)})
    transaction.on_commit(_announce_countdowns, robust=True)


def _announce_countdowns() -> None:
    """Tell the live tables. Slow ones may be thousands, and count down in hours."""
    for table in Table.objects.live().at_pace(is_slow=False).exclude(deadline=None).with_seats():
        announce(TableState.of(table), due_at=table.due_at)
