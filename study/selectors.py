"""Queries for the review queue, and for the games in which a player made mistakes."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Seat
from realtime.jobs import waiting_jobs
from realtime.models import Job
from study.models import Review

REVIEW_JOB = "review"
"""The kind of job that grades a game, one round at a time. Its subject is the table's code."""
WATCHED_FOR = timedelta(seconds=10)
LONG_AGO = datetime.min.replace(tzinfo=UTC)


def has_failed(code: str) -> bool:
    """Whether a table's review is unfinished, and its job has been given up."""
    unfinished = Review.objects.filter(table__code=code, rounds_done__lt=F("rounds"))
    return unfinished.exclude(table__code__in=waiting_jobs(REVIEW_JOB).values("subject")).exists()


def review_order(jobs: QuerySet[Job]) -> list[Job]:
    """Sort review jobs: those that someone is watching go first, and requesters take turns."""
    by_code = {job.subject: job for job in jobs}
    rows = Review.objects.filter(table__code__in=by_code).order_by("-rounds_done", "pk")
    reviews = list(rows.values_list("table__code", "asked_by", "watched_at", "worked_at"))
    last_served: dict[int | None, datetime] = {}
    for _code, player, _watched_at, worked_at in reviews:
        last_served[player] = max(last_served.get(player, LONG_AGO), worked_at or LONG_AGO)
    since, own_ahead, places = timezone.now() - WATCHED_FOR, Counter[object](), {}
    for code, player, watched_at, _worked_at in reviews:
        is_unwatched = (watched_at or LONG_AGO) < since
        places[code] = (is_unwatched, own_ahead[is_unwatched, player], last_served[player])
        own_ahead[is_unwatched, player] += 1
    # A job whose table has been deleted comes first, and ends at once.
    codes = [*(by_code.keys() - places), *sorted(places, key=places.__getitem__)]
    return [by_code[code] for code in codes]


def due_in_turn(due: QuerySet[Job]) -> list[Job]:
    """The jobs that are due, in turn. A review that another process is grading counts as served."""
    # The jobs come from `due` itself, since a claim counts on their due times as they were read.
    by_key = due.in_bulk()
    in_turn = review_order(waiting_jobs(REVIEW_JOB)) if by_key else []
    return [by_key[job.pk] for job in in_turn if job.pk in by_key]


def reviews_ahead(code: str) -> int:
    """How many other reviews have their turn before this table's review."""
    codes = [job.subject for job in review_order(waiting_jobs(REVIEW_JOB))]
    return codes.index(code) if code in codes else 0


def seats_with_mistakes(player: User) -> QuerySet[Seat]:
    """The player's seats in the games where a review found a mistake of theirs, newest first."""
    seats = player.seats.exclude(costliest=None).select_related("table")
    return seats.order_by("-table__ended_at", "-pk")
