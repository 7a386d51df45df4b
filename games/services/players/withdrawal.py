"""Taking a player out of play, as for a sanction or when their account is deleted."""

import logging

from django import db
from django.db import transaction

from accounts.models import User
from games.models import Cause, Outcome, Seat, Status, Table
from games.services.play.ending import end_game
from games.services.play.forfeits import forfeit, stop_game
from games.services.seating.departures import unseat
from games.services.seating.quick_pair import stop_seeking

logger = logging.getLogger(__name__)


def withdraw(player: User) -> None:
    """Forfeit the player's games, and leave their waiting rooms and quick pair, with no strike."""
    stop_seeking(player_id=player.pk)
    for table, seat in _locked_seats(player):
        if table.status == Status.WAITING:
            unseat(table, seat, Cause.UNABLE)
        else:
            _forfeit_or_stop(table, seat)
    for table in Table.objects.live().on_device_of(player).select_for_update().order_by("pk"):
        stop_game(table)


def withdraw_from_rated_play(player: User) -> None:
    """Take the player out of quick pair and rated waiting rooms. Games under way continue."""
    stop_seeking(player_id=player.pk)
    for table, seat in _locked_seats(player):
        if table.pool and table.status == Status.WAITING:
            unseat(table, seat, Cause.UNABLE)


def _forfeit_or_stop(table: Table, seat: Seat) -> None:
    """Forfeit a game. If that fails, as with corrupt moves, abort it so the withdrawal goes on."""
    try:
        with transaction.atomic():
            forfeit(table, seat)
    except db.Error:
        raise
    except Exception:
        logger.exception("Table %s: could not forfeit, so the game is stopped", table.code)
        end_game(table=Table.objects.get(pk=table.pk), outcome=Outcome.MODERATED)


def _locked_seats(player: User) -> list[tuple[Table, Seat]]:
    """The player's unfinished tables and seats. Locks tables before ratings, to avoid deadlock."""
    tables = Table.objects.live().filter(seats__player=player).select_for_update(of=("self",))
    seats = [(table, table.seat_of(player.pk)) for table in tables.order_by("pk")]
    return [(table, seat) for table, seat in seats if seat and not seat.forfeited_at]
