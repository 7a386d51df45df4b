"""The figures on a player's profile. Annulled games are left out."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, QuerySet

from accounts.models import User
from games.models import Rating, RatingChange, Seat
from games.policy.elo import STARTING_RATING
from games.rules.options import DUEL_SEATS

CHARTED_CHANGES = 200
CHARTED_REVIEWS = 50


class WinLossRecord(NamedTuple):
    wins: int
    losses: int
    streak: int
    """Wins since the last loss."""
    best_streak: int


class Career(NamedTuple):
    rating: Rating
    peak: float
    course: list[float]
    """Points for the chart: the rating before the latest changes, and then after each change."""


def _counted(player: User) -> QuerySet[Seat]:
    return player.seats.finished().filter(table__annulled_at=None)


def win_loss_record(player: User) -> WinLossRecord:
    results = list(_counted(player).order_by("table__ended_at").values_list("won", flat=True))
    runs = [len(list(run)) * bool(won) for won, run in groupby(results)]
    wins = results.count(True)
    return WinLossRecord(wins, len(results) - wins, runs[-1] if runs else 0, max([0, *runs]))


def accuracies(player: User) -> list[int]:
    """A player's accuracy in their latest reviewed games, oldest first."""
    graded = _counted(player).exclude(accuracy=None).order_by("-table__ended_at", "-pk")
    latest = graded.values_list("accuracy", flat=True)[:CHARTED_REVIEWS]
    return [value or 0 for value in latest][::-1]


def wins_over_bots(player: User) -> dict[str, int]:
    """How many duels a player has won against each bot level."""
    duels = (
        _counted(player).filter(won=True, table__rule_values__players=DUEL_SEATS).values("table")
    )
    bots = Seat.objects.filter(table__in=duels, player=None).order_by()
    return dict(bots.values_list("bot").annotate(wins=Count("*")))


def careers(player: User) -> dict[str, Career]:
    """A player's career in each pool that they have played in."""
    lines = RatingChange.objects.filter(
        rating__player=player, correction=0, table__annulled_at=None
    )
    courses: dict[int, list[float]] = defaultdict(lambda: [STARTING_RATING])
    for rating_id, delta in lines.order_by("pk").values_list("rating", "delta"):
        courses[rating_id].append(courses[rating_id][-1] + delta)
    return {
        rating.pool: Career(rating, max(course), course[-CHARTED_CHANGES - 1 :])
        for rating in player.ratings.all()
        if (course := courses.get(rating.pk))
    }


def head_to_head(viewer: User, player: User) -> tuple[int, int]:
    """The viewer's wins and the player's wins, in games where they were opponents."""
    shared = _counted(viewer).filter(table__seats__player=player)
    results = list(
        shared.values_list(
            "won",
            "table__seats__won",
            "table__rule_values__teams",
            "number",
            "table__seats__number",
        )
    )
    against = [
        (own, theirs)
        for own, theirs, teams, one, other in results
        if not teams or (one - other) % 2
    ]
    return sum(bool(own) for own, _ in against), sum(bool(theirs) for _, theirs in against)
