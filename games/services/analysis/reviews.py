"""Asking for a review, and working through those that are waiting."""

from datetime import timedelta
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts.refusals import RefusedError
from games.bots.review import Shortfall, all_shortfalls, is_decision
from games.models import Author, Grade, Review, Table
from games.refusals import Refusal
from games.rules import SeatView
from games.services.analysis.thinking import reviewers

CLAIM = timedelta(seconds=30)
"""How long a round is left to the process that took it. After that, any other may."""


class Job(NamedTuple):
    """The next round of a review."""

    review: Review
    views: list[SeatView]
    played: list[str]


def request_review(*, table: Table) -> None:
    if not table.can_be_replayed:
        raise RefusedError(Refusal.NOT_REVIEWABLE)
    Review.objects.get_or_create(table=table, defaults={"rounds": len(table.game.rounds)})


async def work_on_reviews() -> None:
    """Grade a round at a time, the longest waiting first, so that reviews share the one worker."""
    while job := await database_sync_to_async(claim_job)():
        found = await reviewers.run(all_shortfalls, job.views)
        await database_sync_to_async(finish_job)(job, found)


def claim_job() -> Job | None:
    now = timezone.now()
    review = (
        Review.objects.filter(due_at__lte=now).select_related("table").order_by("due_at").first()
    )
    if review is None:
        return None
    if not Review.objects.filter(pk=review.pk, due_at=review.due_at).update(due_at=now + CLAIM):
        return None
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
    ]
    Review.objects.filter(pk=review.pk, rounds_done=review.rounds_done).update(
        rows=[*review.rows, *grades],
        rounds_done=done,
        due_at=timezone.now() if done < review.rounds else None,
    )
