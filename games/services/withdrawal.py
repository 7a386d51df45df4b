"""Taking a player out of play, for a sanction or because their account is going."""

from accounts.models import User
from games.models import Status
from games.selectors.history import unfinished_tables
from games.services.leaving import forfeit
from games.services.quick_pair import stop_seeking
from games.services.seating import leave_waiting_table
from games.services.storage import locked


def withdraw(player: User) -> None:
    """Forfeit the player's games, and give up their seats. It is no mark on their conduct."""
    stop_seeking(player_id=player.pk)
    for listed in unfinished_tables(player).order_by("pk"):
        with locked(listed.code) as table:
            seat = table.seat_of(player.pk)
            if seat and table.status == Status.WAITING:
                leave_waiting_table(table, seat)
            elif seat and table.is_live and not seat.forfeited_at:
                forfeit(table, seat)


def withdraw_from_rated_play(player: User) -> None:
    """Games under way may be finished, so that nobody else's evening is spoilt."""
    stop_seeking(player_id=player.pk)
    for listed in unfinished_tables(player).exclude(pool="").order_by("pk"):
        with locked(listed.code) as table:
            if table.status == Status.WAITING and (seat := table.seat_of(player.pk)):
                leave_waiting_table(table, seat)
