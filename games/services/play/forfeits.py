"""Being away, coming back, and forfeiting."""

from django.db import transaction
from django.utils import timezone

from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Author, Offence, Outcome, Seat, Table
from games.policy.conduct import STAND_IN_MOVES_TO_FORFEIT
from games.policy.timing import AWAY_LIMIT, GONE_LIMIT
from games.refusals import Refusal
from games.rules.options import DUEL_SEATS
from games.services.play.attendance import has_seen_deal, is_busy, is_gone
from games.services.play.commits import commit, locked, playing_seat
from games.services.play.ending import best_remaining_side, end_game
from games.services.play.notifying import absent, notify_seat
from games.services.ratings.conduct import strike
from notifications.kinds import Kind

STAND_IN = Level.CASUAL


def come_back(*, code: str, player_id: int | None) -> None:
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        if seat.away_since:
            seat.away_since = None
            commit(table, seat)


def stop_waiting(*, code: str, player_id: int | None) -> None:
    """Vote to stop waiting for a long-absent player, who forfeits once all present have voted."""
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        now = timezone.now()
        others = [other for other in table.people if other is not seat]
        if not any(other.away_since and other.away_since + AWAY_LIMIT <= now for other in others):
            raise RefusedError(Refusal.NOBODY_OVERDUE)
        seat.stopped_waiting_at, seat.away_since = now, None
        commit(table, seat)


def hand_over(*, code: str, player_id: int | None) -> None:
    """With no clock, mark the player to move as away if long gone, so a stand-in plays for them."""
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        is_stuck = not (table.time_control.is_timed or table.is_paused or table.game.round.ended)
        if not is_stuck or timezone.now() - table.idle_since < GONE_LIMIT:
            raise RefusedError(Refusal.NOBODY_GONE)
        gone = table.occupants[table.game.round.turn]
        if gone is seat or gone.bot or gone.given_name or not is_gone(table, gone):
            raise RefusedError(Refusal.NOBODY_GONE)
        gone.away_since = gone.away_since or timezone.now()
        commit(table, gone)


def resign(*, code: str, player_id: int | None) -> None:
    """Give up a game. On one device, this ends the game for everyone, with no winner."""
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        if table.terms.is_one_device:
            stop_game(table)
        # Resigning a duel only ends it. At a larger table it spoils the game for the others.
        elif len(table.people) > DUEL_SEATS:
            abandon(table, seat)
        else:
            forfeit(table, seat)


def stop_game(table: Table) -> None:
    """End a game on one device with no winner. Records allow "cancelled" only before the deal."""
    end_game(table=table, outcome=Outcome.EXPIRED if table.moves else Outcome.CANCELLED)


@transaction.atomic
def abandon(table: Table, seat: Seat) -> None:
    """Forfeit a seat. In a rated game with other people, unless slow, also record a strike."""
    forfeit(table, seat)
    _strike_leaver(table, seat)


def _strike_leaver(table: Table, seat: Seat) -> None:
    """Give a strike for leaving a rated game with people, unless slow, where nobody sat waiting."""
    if table.pool and not table.is_solo and not table.time_control.is_slow:
        strike(seat, Offence.ABANDONED)


@transaction.atomic
def abort_for_no_show(table: Table, missing: list[Seat]) -> None:
    end_game(table=table, outcome=Outcome.NO_SHOW)
    for seat in () if table.terms.is_arranged else missing:
        if table.terms.has_confirm_deadline and not table.moves:
            # No strike if another game of theirs has resumed and kept them from this one.
            if not is_busy(seat.player, table.time_control):
                strike(seat, Offence.NO_SHOW)
        # Without this strike, a player could escape a poor hand by never moving.
        elif table.pool and table.moves and (table.terms.is_binding or has_seen_deal(table, seat)):
            strike(seat, Offence.NO_MOVE)


@transaction.atomic
def end_at_target(table: Table) -> None:
    """End a game that was played out. A player forfeits if a stand-in made their last few moves.

    If everyone has walked away, the side that left last does not forfeit.
    """
    gone = [seat for seat in table.people if _left_it_to_a_stand_in(table, seat)]
    gone.sort(key=lambda seat: seat.away_since or timezone.now())
    leavers = []
    for seat in gone:
        # If everyone has left, the side that left last does not forfeit.
        if len(_sides_in_play(table)) > 1:
            seat.forfeited_at, seat.bot = seat.away_since or timezone.now(), STAND_IN
            seat.away_since, seat.ran_out_of_time = None, table.time_control.is_timed
            leavers.append(seat)
    outcome = Outcome.FORFEIT if len(_sides_in_play(table)) == 1 else Outcome.TARGET
    end_game(table=table, outcome=outcome, winner=best_remaining_side(table))
    for seat in leavers:
        _strike_leaver(table, seat)


def _left_it_to_a_stand_in(table: Table, seat: Seat) -> bool:
    last = table.transcript.choosers(seat.number)[-STAND_IN_MOVES_TO_FORFEIT:]
    return last.count(Author.STAND_IN) == STAND_IN_MOVES_TO_FORFEIT


def _sides_in_play(table: Table) -> set[int]:
    return {seat.side for seat in table.occupants if seat.forfeited_at is None}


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
        for other in absent(table, table.people):
            notify_seat(table, other, Kind.OTHER_FORFEITED, seat)
