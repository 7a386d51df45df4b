"""Grading the next round of a review or an upload, and storing the grades."""

import asyncio
from typing import NamedTuple

from games.bots import Analysis, analyse, chances_through, is_decision
from games.rules import Game, SeatView
from games.services import reviewers
from study.models import Grade, Review, Upload

MOST_FAILURES = 4


class RoundToGrade(NamedTuple):
    games: list[Game]
    """Each position of the round."""
    decisions: list[SeatView]


class GradedRound(NamedTuple):
    grades: list[Grade]
    chances: list[list[int]]


def next_round(review: Review | Upload) -> RoundToGrade:
    number = review.rounds_done + 1
    games, by_stand_in = review.game.positions(number), review.stand_in_moves(number)
    views = (SeatView.to_act(game) for game in games[:-1])
    own = (view for view in views if len(view.history) not in by_stand_in)
    return RoundToGrade(games, list(filter(is_decision, own)))


async def graded_round(review: Review | Upload) -> GradedRound:
    round_ = await asyncio.to_thread(next_round, review)
    # One decision at a time, because a server that is stopping waits for the worker's task.
    found = [await reviewers.run(analyse, view) for view in round_.decisions]
    return GradedRound(grades_of(round_, found), await reviewers.run(chances_through, round_.games))


def grades_of(round_: RoundToGrade, found: list[Analysis]) -> list[Grade]:
    played = [str(turn.move) for turn in round_.games[-1].round.history]
    return [
        Grade(view.round_number, at := len(view.history), view.seat or 0, played[at], analysis)
        for view, analysis in zip(round_.decisions, found, strict=True)
        # Skip last-round decisions that could not change who wins the match.
        if view.rounds_left != 0 or any(rated.loss.points for rated in analysis.values())
    ]


def store_round(review: Review | Upload, round_: GradedRound) -> bool:
    """Add a round's grades. Returns False if another process has stored that round already."""
    unchanged = type(review).objects.filter(pk=review.pk, rounds_done=review.rounds_done)
    stored = unchanged.update(
        rows=[*review.rows, *(grade.row for grade in round_.grades)],
        chances=[*review.chances, round_.chances],
        rounds_done=review.rounds_done + 1,
    )
    return bool(stored)
