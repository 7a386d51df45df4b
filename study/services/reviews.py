"""Requesting a game's review, and the background job that grades its rounds."""

from datetime import datetime

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import hooks
from games.models import Table
from games.services import commit, locked
from realtime.jobs import JobKind, queue_job, waiting_jobs
from realtime.models import Job
from study.models import Review
from study.past import PastGame
from study.selectors import REVIEW_JOB, WATCHED_FOR, due_in_turn, has_failed
from study.services.grading import MOST_FAILURES, GradedRound, graded_round, store_round

AUTO_REVIEW_BACKLOG = 20
"""Once this many reviews are waiting, a game that ends is reviewed only on request."""


@transaction.atomic
def request_review(*, table: Table, player_id: int | None = None, again: bool = False) -> None:
    """Queue a game's review if it has none, or queue it again if it failed.

    With `again`, a review that has no reasons is done afresh.
    """
    asked = {"rounds": table.moves.count("\n"), "asked_by_id": player_id}
    review, is_new = Review.objects.get_or_create(table=table, defaults=asked)
    if is_redone := again and review.is_done and review.has_only_losses:
        Review.objects.filter(pk=review.pk).update(rounds_done=0, rows=[], chances=[], **asked)
    if is_new or is_redone or has_failed(review):
        queue_job(REVIEW_JOB, table.code)


def review_ended_game(table: Table) -> None:
    """Queue a review when a game ends with a winner, unless too many reviews are waiting."""
    if table.winner is None or not table.game.results:
        return
    if waiting_jobs(REVIEW_JOB).count() < AUTO_REVIEW_BACKLOG:
        asker = next(filter(None, (seat.acting_user for seat in table.occupants)))
        request_review(table=table, player_id=asker.pk)


def watch_review(review: Review) -> None:
    """Record that someone is waiting for a review, which moves it to the front of the queue."""
    now = timezone.now()
    if review.watched_at is None or now - review.watched_at > WATCHED_FOR / 2:
        Review.objects.filter(pk=review.pk).update(watched_at=now)


def adopt_reviews(guest: User, player: User) -> None:
    Review.objects.filter(asked_by=guest).update(asked_by=player)


async def grade_next_round(job: Job) -> datetime | None:
    """Grade one round of a review. Return when to run again, or None if no rounds are left."""
    if (review := await database_sync_to_async(_start_work)(job.subject)) is None:
        return None
    await database_sync_to_async(store_grades)(review, await graded_round(review))
    return timezone.now() if review.rounds_done + 1 < review.rounds else None


REVIEW_JOBS = JobKind(REVIEW_JOB, _("Review"), grade_next_round, MOST_FAILURES, due_in_turn)


def _start_work(code: str) -> Review | None:
    """Set `worked_at` on a table's review and return the review. None if it is done or deleted."""
    unfinished = Review.objects.filter(table__code=code, rounds_done__lt=F("rounds"))
    unfinished.update(worked_at=timezone.now())
    return unfinished.select_related("table").first()


def store_grades(review: Review, round_: GradedRound) -> None:
    # Lock the table before the review, as all other writers do, to avoid a deadlock.
    with locked(review.table.code) as table:
        if store_round(review, round_) and review.rounds_done + 1 == review.rounds:
            _save_on_seats(table)


def _save_on_seats(table: Table) -> None:
    """Save each seat's accuracy and costliest mistake, for the result and profile pages."""
    game = PastGame.of(table)
    for seat in table.occupants:
        seat.accuracy = game.accuracy(seat.number)
        seat.costliest = next(iter(game.mistakes(seat.number)), None)
    commit(table, *table.occupants)
    for hook in hooks.game_reviewed:
        hook(table)
