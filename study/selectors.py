"""Queries for the review queue, a player's mistakes, and their progress in the course."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Seat
from realtime.jobs import waiting_jobs
from realtime.models import Job
from study.models import Grade, Review, Upload

REVIEW_JOB = "review"
"""The kind of job that grades a game, one round at a time. Its subject is the table's code."""
UPLOAD_JOB = "upload"
RECENT_GAMES = 10
WATCHED_FOR = timedelta(seconds=10)
LONG_AGO = datetime.min.replace(tzinfo=UTC)


def has_failed(review: Review | Upload) -> bool:
    """Whether a stored review is unfinished, and its job has been given up."""
    kind, code = (
        (UPLOAD_JOB, review.code) if isinstance(review, Upload) else (REVIEW_JOB, review.table.code)
    )
    # The job is read first, so that a review that has just ended is not taken for a failed one.
    if waiting_jobs(kind).filter(subject=code).exists():
        return False
    return type(review).objects.filter(pk=review.pk, rounds_done__lt=F("rounds")).exists()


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


def solved_steps(player: User | None) -> dict[str, set[int]]:
    """The numbers of the steps that a player has solved, by the lesson's slug."""
    solved: dict[str, set[int]] = defaultdict(set)
    for lesson, number in player.solved_steps.values_list("lesson", "number") if player else ():
        solved[lesson].add(number)
    return solved


def recent_mistakes(player: User) -> list[Grade]:
    """The player's mistakes in their latest reviewed games."""
    graded = player.seats.exclude(accuracy=None).order_by("-table__ended_at", "-pk")
    numbers = dict(graded.values_list("table", "number")[:RECENT_GAMES])
    return [
        grade
        for review in Review.objects.filter(table__in=list(numbers))
        for grade in review.grades
        if grade.seat == numbers[review.pk] and grade.loss.is_mistake
    ]
