"""The order in which waiting reviews are worked on."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.models import Review

WATCHED_FOR = timedelta(seconds=10)
LONG_AGO = datetime.min.replace(tzinfo=UTC)


def review_queue() -> list[Review]:
    """The waiting reviews. Those that someone is looking at come first, and players take turns."""
    since = timezone.now() - WATCHED_FOR
    waiting = list(Review.objects.exclude(due_at=None).defer("rows").order_by("-rounds_done", "pk"))
    served = {
        r.asked_by_id: r.worked_at for r in sorted(waiting, key=lambda r: r.worked_at or LONG_AGO)
    }
    ahead, places = Counter[tuple[bool, int | None]](), {}
    for review in waiting:
        group = ((review.watched_at or LONG_AGO) < since, review.asked_by_id)
        places[review.pk] = (group[0], ahead[group], served[review.asked_by_id] or LONG_AGO)
        ahead[group] += 1
    return sorted(waiting, key=lambda review: places[review.pk])


def reviews_ahead(review: Review) -> int:
    """How many other reviews have their turn before this one's."""
    queue = review_queue()
    return queue.index(review) if review in queue else 0
