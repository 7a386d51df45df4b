"""Rating a finished game."""

from django.utils import timezone

from games.models import Rating, RatingChange, Table
from games.policy.elo import Entrant, Pool, rating_changes


def rate_game(*, table: Table, winner: int) -> None:
    """Runs inside the transaction that ends the game."""
    # Locked in one order, so that two games that end together neither deadlock nor lose a change.
    seats = sorted(table.occupants, key=lambda seat: seat.player_id or 0)
    ratings = [
        Rating.objects.select_for_update().get_or_create(player_id=seat.player_id, pool=table.pool)[
            0
        ]
        for seat in seats
    ]
    entrants = [
        Entrant(
            rating=rating.value,
            games=rating.games,
            side=seat.side,
            points=seat.score or 0,
            left_at=seat.forfeited_at.timestamp() if seat.forfeited_at else None,
        )
        for seat, rating in zip(seats, ratings, strict=True)
    ]
    deltas = rating_changes(Pool(table.pool), entrants, winner)
    for seat, rating, delta in zip(seats, ratings, deltas, strict=True):
        seat.rating, seat.rating_after = rating.value, rating.value + delta
        seat.save(update_fields=("rating", "rating_after"))
        rating.value += delta
        rating.games += 1
        rating.wins += bool(seat.won)
        rating.last_played_at = timezone.now()
        rating.save()
        RatingChange.objects.create(rating=rating, table=table, delta=delta, after=rating.value)
