"""Keeping unplayed puzzles in stock, and choosing each day's daily puzzle."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.services import reviewers
from puzzles.mining import HIGHEST_RATING, Found, mine
from puzzles.models import Puzzle
from puzzles.selectors import nearest
from realtime.jobs import JobKind, queue_job, waiting_jobs
from realtime.models import Job

INTERVAL = timedelta(seconds=5)
SEARCH, STOCK = "puzzles", "stock"
"""The kind and the subject of the job that searches for puzzles."""
BATCH = 8
BANDS = (0, 1450, 1650, HIGHEST_RATING + 1)
"""The rating bounds of the easy, medium and hard bands. Each band has its own stock."""
WEEKDAY_RATINGS = (1350, 1400, 1450, 1520, 1600, 1700, 1780)
"""The target rating of the daily puzzle on each day of the week, from Monday."""
ZONE_HOURS = (-12, 0, 15)
"""UTC offsets that cover every date now current on Earth, and the next date an hour early."""


def check_stock() -> None:
    """Queue a search if puzzles are running low, and give every current date its puzzle."""
    if settings.PUZZLE_STOCK:
        if _is_running_low() and not waiting_jobs(SEARCH).exists():
            queue_job(SEARCH, STOCK)
        fill_days()


async def search(job: Job) -> None:
    """Find one batch of puzzles, and store it."""
    found = await reviewers.run(mine, BATCH, secrets.randbits(64))
    await database_sync_to_async(store)(found)
    await database_sync_to_async(fill_days)()


SEARCH_JOBS = JobKind(SEARCH, _("Search for puzzles"), search)


def store(found: Sequence[Found]) -> None:
    Puzzle.objects.bulk_create(
        Puzzle(rating=puzzle.rating, **puzzle.record.rounds[0].as_mapping()) for puzzle in found
    )


def fill_days() -> None:
    now = timezone.now()
    days = {(now + timedelta(hours=hours)).date() for hours in ZONE_HOURS}
    days -= set(Puzzle.objects.filter(day__in=days).values_list("day", flat=True))
    for day in sorted(days):
        _fill_day(day)


def _fill_day(day: date) -> None:
    puzzle = nearest(_unplayed(), WEEKDAY_RATINGS[day.weekday()])
    # Another process may just have given this day a puzzle, or this puzzle a day.
    with suppress(IntegrityError), transaction.atomic():
        Puzzle.objects.filter(pk=puzzle.pk if puzzle else 0, day=None).update(day=day)


def _unplayed() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(day=None, attempts=None)


def _is_running_low() -> bool:
    bands = (_unplayed().filter(rating__gte=low, rating__lt=high) for low, high in pairwise(BANDS))
    return any(band[: settings.PUZZLE_STOCK].count() < settings.PUZZLE_STOCK for band in bands)
