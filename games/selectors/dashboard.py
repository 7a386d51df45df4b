"""What the home page tells a signed-in player about themselves."""

from typing import NamedTuple

from accounts.models import User
from games.models import Rating, Seat
from games.policy.elo import Pool
from games.selectors.history import finished_seats


class Dashboard(NamedTuple):
    rating: Rating
    """Their rating in the pool where they last played. A newcomer has an unsaved starting one."""
    streak: int
    """Wins since the last loss."""
    last_seat: Seat | None
    """Their seat in the last game that they finished."""


def dashboard_of(player: User) -> Dashboard:
    rating = player.ratings.filter(games__gt=0).order_by("-last_played_at").first()
    counted = player.seats.finished().filter(table__annulled_at=None)
    losses = counted.filter(won=False).order_by("-table__ended_at")
    lost_at = losses.values_list("table__ended_at", flat=True).first()
    wins = counted.filter(table__ended_at__gt=lost_at) if lost_at else counted
    return Dashboard(rating or Rating(pool=Pool.DUEL), wins.count(), finished_seats(player).first())
