"""Being away, coming back, and forfeiting."""

from django.db import transaction
from django.utils import timezone

from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Offence, Outcome, Seat, Table
from games.policy.elo import Pool
from games.policy.timing import AWAY_LIMIT
from games.refusals import Refusal
from games.rules.options import DUEL_SEATS
from games.services.play.commits import commit, locked, playing_seat
from games.services.play.ending import best_remaining_side, end_game
from games.services.ratings.conduct import strike

STAND_IN = Level.CASUAL


def come_back(*, code: str, player_id: int | None) -> None:
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        if seat.away_since:
            seat.away_since = None
            commit(table, seat)


def stop_waiting(*, code: str, player_id: int | None) -> None:
    """Choose not to wait for whoever has been away too long. It takes everyone who is present."""
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        now = timezone.now()
        others = [other for other in table.people if other is not seat]
        if not any(other.away_since and other.away_since + AWAY_LIMIT <= now for other in others):
            raise RefusedError(Refusal.NOBODY_OVERDUE)
        seat.stopped_waiting_at, seat.away_since = now, None
        commit(table, seat)


def resign(*, code: str, player_id: int | None) -> None:
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        # Resigning a duel only ends it. At a larger table it spoils the game for the others.
        if len(table.people) > DUEL_SEATS:
            abandon(table, seat)
        else:
            forfeit(table, seat)


@transaction.atomic
def abandon(table: Table, seat: Seat) -> None:
    """A forfeit that, at a rated table with other people, counts against the player's conduct."""
    forfeit(table, seat)
    if table.pool not in {"", Pool.SOLO}:
        strike(seat, Offence.ABANDONED)


@transaction.atomic
def abort_for_no_show(table: Table, absent: list[Seat]) -> None:
    end_game(table=table, outcome=Outcome.NO_SHOW)
    if table.terms.is_appointment:
        for seat in absent:
            strike(seat, Offence.NO_SHOW)


def forfeit(table: Table, seat: Seat) -> None:
    """Hand the seat to a bot, and end the game if no people are left to play each other."""
    sides_before = {other.side for other in table.people}
    seat.forfeited_at, seat.away_since, seat.bot = timezone.now(), None, STAND_IN
    sides = {other.side for other in table.people}
    if not sides:
        end_game(table=table, outcome=Outcome.FORFEIT, winner=best_remaining_side(table))
    elif len(sides) == 1 and sides != sides_before:
        end_game(table=table, outcome=Outcome.FORFEIT, winner=sides.pop())
    else:
        commit(table, seat)
