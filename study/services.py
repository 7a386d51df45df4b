"""Requesting a game's review, and the background job that grades its rounds."""

import asyncio
from datetime import datetime
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.bots import Shortfall, is_decision, shortfalls
from games.models import Author, Table
from games.rules import SeatView
from games.services import commit, locked, reviewers
from realtime.jobs import JobKind, queue_job, waiting_jobs
from realtime.models import Job
from study.models import Grade, Review
from study.past import PastGame
from study.selectors import REVIEW_JOB, WATCHED_FOR, due_in_turn, has_failed

MOST_FAILURES = 4
AUTO_REVIEW_BACKLOG = 20
"""Once this many reviews are waiting, a game that ends is reviewed only on request."""


class RoundToGrade(NamedTuple):
    """The next round of a review: each decision in it, and the move that was played."""

    review: Review
    views: list[SeatView]
    played: list[str]


@transaction.atomic
def request_review(*, table: Table, player_id: int | None = None) -> None:
    """Queue a game's review if it has none, or queue it again if it failed."""
    asked = {"rounds": table.moves.count("\n"), "asked_by_id": player_id}
    _review, is_new = Review.objects.get_or_create(table=table, defaults=asked)
    if is_new or has_failed(table.code):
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
    round_ = await asyncio.to_thread(next_round, review)
    # One decision at a time, because a server that is stopping waits for the worker's task.
    found = [await reviewers.run(shortfalls, view) for view in round_.views]
    await database_sync_to_async(store_grades)(round_, found)
    return timezone.now() if review.rounds_done + 1 < review.rounds else None


REVIEW_JOBS = JobKind(REVIEW_JOB, _("Review"), grade_next_round, MOST_FAILURES, due_in_turn)


def _start_work(code: str) -> Review | None:
    """Set `worked_at` on a table's review and return the review. None if it is done or deleted."""
    unfinished = Review.objects.filter(table__code=code, rounds_done__lt=F("rounds"))
    unfinished.update(worked_at=timezone.now())
    return unfinished.select_related("table").first()


def next_round(review: Review) -> RoundToGrade:
    transcript, number = review.table.transcript, review.rounds_done + 1
    round_, history = RoundToGrade(review, [], []), transcript.game.rounds[number - 1].history
    games = transcript.positions(number)[:-1]
    for game, turn, author in zip(games, history, transcript.authors(number), strict=True):
        view = SeatView.of(game, turn.seat)
        if author == Author.SEAT and is_decision(view):
            round_.views.append(view)
            round_.played.append(str(turn.move))
    return round_


def store_grades(round_: RoundToGrade, found: list[dict[str, Shortfall]]) -> None:
    review, done = round_.review, round_.review.rounds_done + 1
    grades = [
        Grade(view.round_number, len(view.history), view.seat or 0, played, losses)
        for view, played, losses in zip(round_.views, round_.played, found, strict=True)
        # Skip last-round decisions that could not change who wins the match.
        if view.rounds_left != 0 or any(loss.points for loss in losses.values())
    ]
    # Lock the table before the review, as all other writers do, to avoid a deadlock.
    with locked(review.table.code) as table:
        is_stored = Review.objects.filter(pk=review.pk, rounds_done=review.rounds_done).update(
            rows=[*review.rows, *grades], rounds_done=done
        )
        if is_stored and done == review.rounds:
            _save_on_seats(table)


def _save_on_seats(table: Table) -> None:
    """Save each seat's accuracy and costliest mistake, for the result and profile pages."""
    game = PastGame.of(table)
    for seat in table.occupants:
        seat.accuracy = game.accuracy(seat.number)
        seat.costliest = next(iter(game.mistakes(seat.number)), None)
    commit(table, *table.occupants)
