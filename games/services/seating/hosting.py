"""What only the host may do in the waiting room."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Seat, Table
from games.refusals import Refusal
from games.services.play.commits import commit, locked
from games.services.play.turns import deal_round
from games.services.seating.seats import add_bot_seat, check_has_room, check_is_waiting, remove_seat


def start_game(*, code: str, player_id: int | None) -> None:
    with _as_host(code, player_id) as table:
        if table.free_numbers:
            raise RefusedError(Refusal.NOT_FULL)
        deal_round(table)


def add_bot(*, code: str, player_id: int | None, number: int, level: Level) -> None:
    """Seat a bot. That makes a rated table unrated, as the button that leads here says."""
    with _as_host(code, player_id) as table:
        check_has_room(table)
        if number not in table.free_numbers:
            raise RefusedError(Refusal.SEAT_TAKEN)
        add_bot_seat(table, level, number=number)
        table.pool = ""
        for seat in table.occupants:
            seat.rating = None
        commit(table, *table.occupants)


def clear_seat(*, code: str, player_id: int | None, number: int) -> None:
    """Remove a bot or another player."""
    with _as_host(code, player_id) as table:
        seat = _occupant(table, number)
        if seat.player_id == player_id:
            raise RefusedError(Refusal.OWN_SEAT)
        remove_seat(table, seat)
        commit(table)


def move_seat_up(*, code: str, player_id: int | None, number: int) -> None:
    """Change places with the seat before, which is how partners are arranged."""
    with _as_host(code, player_id) as table:
        seat = _occupant(table, number)
        above = (number - 1) % table.players
        displaced = [other for other in table.occupants if other.number == above]
        # Out of the way first: no two seats may share a number, even in mid-transaction.
        Seat.objects.filter(pk=seat.pk).update(number=table.players)
        seat.number = above
        for other in displaced:
            other.number = number
        table.occupants.sort(key=lambda other: other.number)
        commit(table, *displaced, seat)


@contextmanager
def _as_host(code: str, player_id: int | None) -> Iterator[Table]:
    with locked(code) as table:
        check_is_waiting(table)
        if not table.terms.is_hosted:
            raise RefusedError(Refusal.NOT_HOSTED)
        if player_id is None or table.host_id != player_id:
            raise RefusedError(Refusal.NOT_HOST)
        yield table


def _occupant(table: Table, number: int) -> Seat:
    for seat in table.occupants:
        if seat.number == number:
            return seat
    raise RefusedError(Refusal.SEAT_EMPTY)
