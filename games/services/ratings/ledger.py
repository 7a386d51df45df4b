"""Writing the ledger of rating changes. Call these in the transaction that locks the table."""

from collections.abc import Iterable

from games.models import Rating, RatingChange, Seat, Table
from games.policy.elo import BOT_RATINGS, Entrant, Pool, rating_changes, weight_of, whole
from games.selectors.ratings import withheld_winners
from games.services.ratings.trends import update_trend


def rate_game(*, table: Table, winner: int) -> None:
    ratings = _locked_ratings(table.pool, (seat.player_id for seat in table.occupants))
    entrants = [_entrant(seat, ratings.get(seat.player_id)) for seat in table.occupants]
    withheld = withheld_winners(table)
    # Games with no score count toward no rank, or accounts could earn one by resigning at once.
    counts = any(table.game.scores)
    deltas = rating_changes(Pool(table.pool), entrants, winner, weight_of(table.rules))
    for seat, earned in zip(table.occupants, deltas, strict=True):
        if rating := ratings.get(seat.player_id):
            delta = 0.0 if seat in withheld else earned
            seat.rating, seat.rating_after = rating.value, rating.value + delta
            seat.save(update_fields=("rating", "rating_after"))
            won = bool(seat.won)
            _post(RatingChange(rating=rating, table=table, delta=delta, won=won, counts=counts))


def correct_game(table: Table) -> dict[int, int]:
    """Annul a game's rating changes, or restore them if annulled. Later games are not re-rated.

    Returns the change in each player's displayed rating, by player id.
    """
    lines = table.rating_changes.select_related("rating").order_by("correction")
    latest = {line.rating.player_id: line for line in lines}
    ratings, moved = _locked_ratings(table.pool, latest), {}
    for player_id, line in latest.items():
        rating = ratings[player_id]
        before = rating.shown
        _post(
            RatingChange(
                rating=rating,
                table=table,
                correction=line.correction + 1,
                is_reversal=not line.is_reversal,
                delta=-line.delta,
                won=line.won,
                counts=line.counts,
            )
        )
        moved[player_id] = rating.shown - before
    return moved


def _locked_ratings(pool: str, players: Iterable[int | None]) -> dict[int | None, Rating]:
    """Lock and return the players' ratings, in id order so that two games cannot deadlock."""
    rows = Rating.objects.select_for_update()
    return {
        player_id: rows.get_or_create(player_id=player_id, pool=pool)[0]
        for player_id in sorted(filter(None, players))
    }


def _entrant(seat: Seat, rating: Rating | None) -> Entrant:
    return Entrant(
        rating=rating.value if rating else BOT_RATINGS[seat.bot],
        games=rating.games if rating else 0,
        side=seat.side,
        points=seat.score or 0,
        left_at=seat.forfeited_at.timestamp() if seat.forfeited_at else None,
    )


def _post(line: RatingChange) -> None:
    rating, step = line.rating, -1 if line.is_reversal else 1
    line.after = rating.value = rating.value + line.delta
    line.save()
    rating.shown = whole(rating.value)
    rating.games += step
    rating.uncounted += step * (not line.counts)
    rating.wins += step * line.won
    if line.counts and not line.correction:
        rating.last_played_at = line.created_at
    update_trend(rating)
    rating.save()
