"""The referee's heartbeat, and giving back the time during which no referee ran."""

import logging
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Heartbeat, Table
from games.policy.timing import DOWNTIME
from games.services.play.broadcast import announce
from games.services.play.commits import reschedule

logger = logging.getLogger(__name__)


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
    timed, gap = Table.objects.counting_down(), now - down_since
    # Most live tables are idle ones with nothing to show, and take one statement between them.
    untimed = Table.objects.live().exclude(pk__in=timed).filter(idle_since__lte=down_since)
    untimed.update(idle_since=F("idle_since") + gap, due_at=F("due_at") + gap)
    for table in timed.select_for_update().order_by("pk"):
        try:
            with transaction.atomic():
                _give_back(table, down_since=down_since, now=now)
        except Exception:
            logger.exception("Table %s: could not give back downtime", table.code)


def _give_back(table: Table, *, down_since: datetime, now: datetime) -> None:
    def moved_on(moment: datetime) -> datetime:
        # What began during the gap has lost only the part of it since then.
        return min(moment + (now - down_since), now)

    table.idle_since = moved_on(table.idle_since)
    for seat in table.people:
        if seat.away_since or seat.stopped_waiting_at:
            seat.away_since = seat.away_since and moved_on(seat.away_since)
            seat.stopped_waiting_at = seat.stopped_waiting_at and moved_on(seat.stopped_waiting_at)
            seat.save(update_fields=("away_since", "stopped_waiting_at"))
    reschedule(table)
    # The version stays, so that a move that was queued during the outage still counts.
    table.save(update_fields=("idle_since", "deadline", "due_at"))
    transaction.on_commit(lambda: announce(table), robust=True)
