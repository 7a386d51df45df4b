"""The ratings and games on a player's profile page."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from games.models import Rating, Seat
from games.models.labels import LEVEL_LABELS, POOL_LABELS
from games.policy.elo import whole
from games.presenters.chart import Chart, line_chart
from games.selectors.profile import Career

RECENT_REVIEWS = 10


class PoolCard(NamedTuple):
    pool: str
    label: Any
    rating: Rating
    peak: int
    chart: Chart


class AccuracyCard(NamedTuple):
    recent: int
    games: int
    chart: Chart | None


class GameRow(NamedTuple):
    seat: Seat
    opponents: list[Seat]
    partner: Seat | None
    their_score: int


def pool_cards(careers: Mapping[str, Career]) -> list[PoolCard]:
    return [
        PoolCard(pool, label, career.rating, whole(career.peak), line_chart(career.course))
        for pool, label in POOL_LABELS.items()
        if (career := careers.get(pool))
    ]


def accuracy_card(accuracies: Sequence[int]) -> AccuracyCard | None:
    if not accuracies:
        return None
    recent = accuracies[-RECENT_REVIEWS:]
    course = line_chart(accuracies, ceiling=100) if accuracies[1:] else None
    return AccuracyCard(whole(fmean(recent)), len(recent), course)


def ladder(wins: Mapping[str, int]) -> list[tuple[Any, int]]:
    """Each bot level's name and the player's wins against it, strongest level first."""
    return [(name, wins.get(level, 0)) for level, name in reversed(LEVEL_LABELS.items())]


def game_rows(seats: Iterable[Seat]) -> list[GameRow]:
    rows = []
    for seat in seats:
        others = [other for other in seat.table.seats.all() if other.number != seat.number]
        opponents = [other for other in others if other.side != seat.side]
        partner = next((other for other in others if other.side == seat.side), None)
        rows.append(GameRow(seat, opponents, partner, max(o.score or 0 for o in opponents)))
    return rows
