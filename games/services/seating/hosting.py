"""What only the host may do in the waiting room.

A request about a seat may give the table `version` that the host saw. It is refused if the table
has changed since, as after a double click or when someone has just sat down.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.models import User
from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Cause, Seat, Table
from games.refusals import Refusal
from games.services.play.commits import commit
from games.services.seating.challenges import ask
from games.services.seating.dealing import deal_game, deal_if_ready, locked_for_dealing
from games.services.seating.departures import unseat
from games.services.seating.seats import add_bot_seat, check_has_room, check_is_waiting, remove_seat
from notifications.kinds import Kind


def start_game(*, code: str, player_id: int | None) -> None:
    with _as_host(code, player_id) as table:
        if table.free_numbers:
            raise RefusedError(Refusal.NOT_FULL)
        if table.unanswered_seats:
            raise RefusedError(Refusal.NOT_ANSWERED, name=table.unanswered_seats[0].name)
        deal_game(table)


def keep_seat(*, code: str, player_id: int | None, name: str) -> None:
    """Reserve the first free seat for a named player, even if the host removed them before."""
    with _as_host(code, player_id) as table:
        if (player := User.objects.named(name).filter(is_active=True).first()) is None:
            raise RefusedError(Refusal.NO_SUCH_PLAYER, name=name)
        if table.seat_of(player.pk):
            raise RefusedError(Refusal.ALREADY_SEATED, name=player)
        check_has_room(table)
        table.departures.filter(player=player).delete()
        commit(table, ask(table, player, number=table.free_numbers[0], kind=Kind.SEAT_KEPT))


def set_dealing(*, code: str, player_id: int | None, when_full: bool) -> None:
    """Have the table deal by itself once it is full, or wait for Start."""
    with _as_host(code, player_id) as table:
        table.deals_when_full = when_full
        deal_if_ready(table, *table.people)


def add_bot(*, code: str, player_id: int | None, number: int, level: Level) -> None:
    """Seat a bot. A rated table becomes unrated until its bots are removed."""
    with _as_host(code, player_id) as table:
        check_has_room(table)
        if number not in table.free_numbers:
            raise RefusedError(Refusal.SEAT_TAKEN)
        add_bot_seat(table, level, number=number)
        table.pool, table.set_aside_pool = "", table.pool or table.set_aside_pool
        for seat in table.occupants:
            seat.rating = None
        deal_if_ready(table, *table.occupants)


def clear_seat(
    *, code: str, player_id: int | None, number: int, version: int | None = None
) -> None:
    """Remove a bot, or another player, who then cannot sit here again."""
    with _as_host(code, player_id) as table:
        seat = _occupant(table, number, version)
        if seat.player_id == player_id:
            raise RefusedError(Refusal.OWN_SEAT)
        if seat.player:
            unseat(table, seat, Cause.REMOVED)
        else:
            remove_seat(table, seat)
            commit(table, *table.occupants)


def move_seat_up(
    *, code: str, player_id: int | None, number: int, version: int | None = None
) -> None:
    """Swap a seat with the seat before it, which is how the host arranges partners."""
    with _as_host(code, player_id) as table:
        seat = _occupant(table, number, version)
        above = (number - 1) % table.rules.players
        displaced = [other for other in table.occupants if other.number == above]
        # Move to a spare number first: no two seats may share one, even in mid-transaction.
        Seat.objects.filter(pk=seat.pk).update(number=table.rules.players)
        seat.number = above
        for other in displaced:
            other.number = number
        table.occupants.sort(key=lambda other: other.number)
        commit(table, *displaced, seat)


@contextmanager
def _as_host(code: str, player_id: int | None) -> Iterator[Table]:
    with locked_for_dealing(code, player_id) as table:
        check_is_waiting(table)
        if not table.terms.is_hosted:
            raise RefusedError(Refusal.NOT_HOSTED)
        if player_id is None or table.host_id != player_id:
            raise RefusedError(Refusal.NOT_HOST)
        if (host := table.seat_of(player_id)) and host.is_expected:
            host.is_expected = False
            host.save(update_fields=("is_expected",))
        yield table


def _occupant(table: Table, number: int, version: int | None) -> Seat:
    if version not in {None, table.version}:
        raise RefusedError(Refusal.SEATS_CHANGED)
    for seat in table.occupants:
        if seat.number == number:
            return seat
    raise RefusedError(Refusal.SEAT_EMPTY)
