"""What the home page tells a signed-in player about themselves."""

from typing import NamedTuple

from accounts.models import User
from games.models import Rating, Seat
from games.policy.elo import Pool
from games.selectors.history import finished_seats
from games.selectors.profile import win_loss_record


class Dashboard(NamedTuple):
    rating: Rating
    """Their rating in the pool where they last played. A newcomer has an unsaved starting one."""
    streak: int
    """Wins since the last loss."""
    last_seat: Seat | None
    """Their seat in the last game that they finished."""


def dashboard_of(player: User) -> Dashboard:
    rating = player.ratings.filter(games__gt=0).order_by("-last_played_at").first()
    streak = win_loss_record(player).streak
    return Dashboard(rating or Rating(pool=Pool.DUEL), streak, finished_seats(player).first())
