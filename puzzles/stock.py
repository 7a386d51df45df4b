"""Keeping unplayed puzzles in stock, and giving each day its own."""

import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models.faults import describe
from games.services.analysis.thinking import reviewers
from puzzles.mining import HIGHEST_RATING, Found, mine
from puzzles.models import Puzzle, Search
from puzzles.selectors import nearest
from realtime.retries import back_off

INTERVAL = timedelta(seconds=5)
CLAIM = timedelta(minutes=1)
BATCH = 8
BANDS = (0, 1450, 1650, HIGHEST_RATING + 1)
"""The bounds of easy, middling and hard, each of which is kept in stock."""
WEEKDAY_RATINGS = (1350, 1400, 1450, 1520, 1600, 1700, 1780)
"""What a day's puzzle aims at, from Monday."""
ZONE_HOURS = (-12, 0, 15)
"""Hours from UTC that between them have every date now current, and the next an hour early."""

logger = logging.getLogger(__name__)


async def restock() -> None:
    """Mine one batch if the stock is low, and see that every current date has its puzzle."""
    if not settings.PUZZLE_STOCK:
        return
    if await database_sync_to_async(_claim_search)():
        try:
            found = await reviewers.run(mine, BATCH, secrets.randbits(64))
        except Exception as error:
            logger.exception("The search for puzzles failed")
            await database_sync_to_async(_put_off)(error)
        else:
            await database_sync_to_async(store)(found)
    await database_sync_to_async(fill_days)()


@transaction.atomic
def store(found: Sequence[Found]) -> None:
    Puzzle.objects.bulk_create(
        Puzzle(rating=puzzle.rating, **puzzle.record.rounds[0].as_mapping()) for puzzle in found
    )
    Search.objects.update(due_at=timezone.now(), failures=0, error="")


def fill_days() -> None:
    now = timezone.now()
    days = {(now + timedelta(hours=hours)).date() for hours in ZONE_HOURS}
    days -= set(Puzzle.objects.filter(day__in=days).values_list("day", flat=True))
    for day in sorted(days):
        _fill(day)


def _fill(day: date) -> None:
    puzzle = nearest(_unplayed(), WEEKDAY_RATINGS[day.weekday()])
    # Another process may just have given this day a puzzle, or this puzzle a day.
    with suppress(IntegrityError), transaction.atomic():
        Puzzle.objects.filter(pk=puzzle.pk if puzzle else 0, day=None).update(day=day)


def _unplayed() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(day=None, attempts=None)


def _claim_search() -> bool:
    bands = (_unplayed().filter(rating__gte=low, rating__lt=high) for low, high in pairwise(BANDS))
    if all(band[: settings.PUZZLE_STOCK].count() == settings.PUZZLE_STOCK for band in bands):
        return False
    Search.objects.get_or_create(pk=1)
    now = timezone.now()
    return bool(Search.objects.filter(due_at__lte=now).update(due_at=now + CLAIM))


def _put_off(error: Exception) -> None:
    due_at = timezone.now() + back_off(Search.objects.get().failures + 1)
    Search.objects.update(failures=F("failures") + 1, error=describe(error), due_at=due_at)
