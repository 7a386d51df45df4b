"""Taking a player out of play, for a sanction or because their account is going."""

import logging

from django import db
from django.db import transaction

from accounts.models import User
from games.models import Cause, Outcome, Seat, Status, Table
from games.services.play.ending import end_game
from games.services.play.forfeits import forfeit
from games.services.seating.departures import unseat
from games.services.seating.quick_pair import stop_seeking

logger = logging.getLogger(__name__)


def withdraw(player: User) -> None:
    """Forfeit the player's games, and give up their seats. It is no mark on their conduct."""
    stop_seeking(player_id=player.pk)
    for table, seat in _locked_seats(player):
        if table.status == Status.WAITING:
            unseat(table, seat, Cause.UNABLE)
        else:
            _forfeit_or_stop(table, seat)


def withdraw_from_rated_play(player: User) -> None:
    """Give up the player's rated seats before the deal. Games under way may be finished."""
    stop_seeking(player_id=player.pk)
    for table, seat in _locked_seats(player):
        if table.pool and table.status == Status.WAITING:
            unseat(table, seat, Cause.UNABLE)


def _forfeit_or_stop(table: Table, seat: Seat) -> None:
    """Forfeit a game. One that cannot even be replayed is stopped, so that the rest goes ahead."""
    try:
        with transaction.atomic():
            forfeit(table, seat)
    except db.Error:
        raise
    except Exception:
        logger.exception("Table %s: could not forfeit, so the game is stopped", table.code)
        end_game(table=Table.objects.get(pk=table.pk), outcome=Outcome.MODERATED)


def _locked_seats(player: User) -> list[tuple[Table, Seat]]:
    """The player's live seats. Tables are locked before any rating, as an ending locks them."""
    tables = Table.objects.live().filter(seats__player=player).select_for_update(of=("self",))
    seats = [(table, table.seat_of(player.pk)) for table in tables.order_by("pk")]
    return [(table, seat) for table, seat in seats if seat and not seat.forfeited_at]
