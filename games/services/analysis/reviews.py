"""Asking for a review, and working through those that are waiting."""

import asyncio
import logging
from datetime import timedelta
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts.refusals import RefusedError
from games.bots.review import Shortfall, all_shortfalls, is_decision
from games.models import Author, Grade, Review, Table
from games.models.faults import describe
from games.refusals import Refusal
from games.rules import SeatView
from games.selectors.past import PastGame
from games.selectors.reviews import WATCHED_FOR, review_queue
from games.services.analysis.thinking import reviewers
from games.services.play.commits import commit, locked
from realtime import news
from realtime.retries import back_off

CLAIM = timedelta(seconds=30)
"""How long a round is left to the process that took it. After that, any other may."""
MOST_FAILURES = 4
UNASKED_BACKLOG = 20
"""With so many reviews waiting, a game that ends gets none until someone asks."""

logger = logging.getLogger(__name__)


class Job(NamedTuple):
    """The next round of a review."""

    review: Review
    views: list[SeatView]
    played: list[str]


def request_review(*, table: Table, player_id: int | None = None) -> None:
    """Queue a game's review, or one that failed for another try."""
    if not table.can_be_replayed:
        raise RefusedError(Refusal.NOT_REVIEWABLE)
    asked = {"rounds": table.moves.count("\n"), "asked_by_id": player_id}
    review, _created = Review.objects.get_or_create(table=table, defaults=asked)
    news.stir()
    if review.has_failed:
        Review.objects.filter(pk=review.pk, due_at=None).update(due_at=timezone.now(), failures=0)


def review_ended_game(table: Table) -> None:
    """Queue the review of a game that has a result, for its players, who are looking at that."""
    if table.winner is None or not table.game.results:
        return
    if Review.objects.filter(due_at__isnull=False).count() < UNASKED_BACKLOG:
        player_id = next(seat.player_id for seat in table.occupants if seat.player_id)
        request_review(table=table, player_id=player_id)


def watch_review(review: Review) -> None:
    """Note that someone is waiting for a review, which brings it to the front."""
    now = timezone.now()
    if review.watched_at is None or now - review.watched_at > WATCHED_FOR / 2:
        Review.objects.filter(pk=review.pk).update(watched_at=now)


async def work_on_reviews() -> bool:
    """Grade one round of the review whose turn it is, and say if there may be more."""
    if (review := await database_sync_to_async(claim_review)()) is None:
        return False
    try:
        job = await asyncio.to_thread(job_for, review)
        found = await reviewers.run(all_shortfalls, job.views)
    except Exception as error:
        logger.exception("Table %s: the review failed", review.table.code)
        await database_sync_to_async(_put_off)(review, describe(error))
    else:
        await database_sync_to_async(finish_job)(job, found)
    return True


def claim_review() -> Review | None:
    now = timezone.now()
    for review in review_queue():
        unclaimed = Review.objects.filter(pk=review.pk, due_at=review.due_at)
        if (
            review.due_at
            and review.due_at <= now
            and unclaimed.update(due_at=now + CLAIM, worked_at=now)
        ):
            return Review.objects.select_related("table").get(pk=review.pk)
    return None


def job_for(review: Review) -> Job:
    transcript, number = review.table.transcript, review.rounds_done + 1
    job, history = Job(review, [], []), transcript.game.rounds[number - 1].history
    games = transcript.positions(number)[:-1]
    for game, turn, author in zip(games, history, transcript.authors(number), strict=True):
        view = SeatView.of(game, turn.seat)
        if author == Author.SEAT and is_decision(view):
            job.views.append(view)
            job.played.append(str(turn.move))
    return job


def finish_job(job: Job, found: list[dict[str, Shortfall]]) -> None:
    review, done = job.review, job.review.rounds_done + 1
    grades = [
        Grade(view.round_number, len(view.history), view.seat or 0, played, shortfalls)
        for view, played, shortfalls in zip(job.views, job.played, found, strict=True)
        # With the match already won or lost, there was nothing to get right.
        if view.rounds_left != 0 or any(loss.points for loss in shortfalls.values())
    ]
    # The table is locked first, as whatever else writes both does.
    with locked(review.table.code) as table:
        is_stored = Review.objects.filter(pk=review.pk, rounds_done=review.rounds_done).update(
            rows=[*review.rows, *grades],
            rounds_done=done,
            failures=0,
            error="",
            due_at=timezone.now() if done < review.rounds else None,
        )
        if is_stored and done == review.rounds:
            _show_on_seats(table)


def _show_on_seats(table: Table) -> None:
    """Copy a finished review's figures to the seats, from which the result and profiles read."""
    game = PastGame.of(table)
    for seat in table.occupants:
        seat.accuracy = game.accuracy(seat.number)
        seat.costliest = next(iter(game.mistakes(seat.number)), None)
    commit(table, *table.occupants)


def _put_off(review: Review, error: str) -> None:
    failures = review.failures + 1
    due_at = timezone.now() + back_off(failures) if failures < MOST_FAILURES else None
    Review.objects.filter(pk=review.pk).update(failures=failures, error=error, due_at=due_at)
