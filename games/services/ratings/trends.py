"""Trends: a rating's change over the last week and month, updated as games drop out of each."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Rating
from games.policy.elo import whole
from games.policy.ranking import MONTH, WEEK

REFRESH_INTERVAL = timedelta(seconds=10)
REFRESH_BATCH = 10


def update_trend(rating: Rating) -> None:
    """Set a rating's week and month changes, and when to recompute them. The caller saves it."""
    now = timezone.now()
    lines = rating.changes.filter(created_at__gt=now - MONTH, correction=0, table__annulled_at=None)
    recent = list(lines.values_list("created_at", "delta"))
    rating.week_change, rating.month_change = (
        whole(rating.value) - whole(rating.value - sum(d for at, d in recent if at > now - span))
        for span in (WEEK, MONTH)
    )
    expiries = (at + span for at, _ in recent for span in (WEEK, MONTH))
    rating.trend_due_at = min((expiry for expiry in expiries if expiry > now), default=None)


@transaction.atomic
def refresh_trends() -> bool:
    """Recompute a few of the trends that are due, and say if there may be more."""
    due = Rating.objects.filter(trend_due_at__lte=timezone.now())
    for rating in (batch := list(due.select_for_update(skip_locked=True)[:REFRESH_BATCH])):
        update_trend(rating)
        rating.save()
    return len(batch) == REFRESH_BATCH
