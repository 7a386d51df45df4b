"""A player's ratings and games, as their page shows them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from games.models import Rating, Seat
from games.models.labels import POOL_LABELS
from games.policy.elo import whole
from games.presenters.chart import Chart, chart
from games.selectors.profile import Career


class PoolCard(NamedTuple):
    pool: str
    label: Any
    rating: Rating
    peak: int
    chart: Chart


class GameRow(NamedTuple):
    seat: Seat
    opponents: list[Seat]
    partner: Seat | None
    their_score: int


def pool_cards(careers: Mapping[str, Career]) -> list[PoolCard]:
    return [
        PoolCard(pool, label, career.rating, whole(career.peak), chart(career.course))
        for pool, label in POOL_LABELS.items()
        if (career := careers.get(pool))
    ]


def game_rows(seats: Iterable[Seat]) -> list[GameRow]:
    rows = []
    for seat in seats:
        others = [other for other in seat.table.seats.all() if other.number != seat.number]
        opponents = [other for other in others if other.side != seat.side]
        partner = next((other for other in others if other.side == seat.side), None)
        rows.append(GameRow(seat, opponents, partner, max(o.score or 0 for o in opponents)))
    return rows
