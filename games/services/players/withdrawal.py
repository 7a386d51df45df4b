"""Taking a player out of play, for a sanction or because their account is going."""

from accounts.models import User
from games.models import Cause, Seat, Status, Table
from games.services.play.forfeits import forfeit
from games.services.seating.departures import unseat
from games.services.seating.quick_pair import stop_seeking


def withdraw(player: User) -> None:
    """Forfeit the player's games, and give up their seats. It is no mark on their conduct."""
    stop_seeking(player_id=player.pk)
    for table, seat in _locked_seats(player):
        if table.status == Status.WAITING:
            unseat(table, seat, Cause.UNABLE)
        else:
            forfeit(table, seat)


def withdraw_from_rated_play(player: User) -> None:
    """Give up the player's rated seats before the deal. Games under way may be finished."""
    stop_seeking(player_id=player.pk)
    for table, seat in _locked_seats(player):
        if table.pool and table.status == Status.WAITING:
            unseat(table, seat, Cause.UNABLE)


def _locked_seats(player: User) -> list[tuple[Table, Seat]]:
    """The player's live seats. Tables are locked before any rating, as an ending locks them."""
    tables = Table.objects.live().filter(seats__player=player).select_for_update(of=("self",))
    seats = [(table, table.seat_of(player.pk)) for table in tables.order_by("pk")]
    return [(table, seat) for table, seat in seats if seat and not seat.forfeited_at]
