"""Leaving a waiting room, by choice or not, and notifying the players affected."""

from django.db import transaction

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Cause, Outcome, Seat, Status, Table
from games.refusals import Refusal
from games.services.play.commits import commit, locked
from games.services.play.ending import end_game
from games.services.play.forfeits import abort_for_no_show
from games.services.play.notifying import absent, notify_host_of_answer, notify_seat
from games.services.seating.seats import check_is_waiting, remove_seat
from notifications.kinds import Kind

LEAVER_NOTIFICATIONS = {Cause.REMOVED: Kind.REMOVED, Cause.UNABLE: Kind.UNSEATED}


def stand_up(*, code: str, player_id: int | None) -> None:
    """Leave before the deal, or decline or withdraw an offer. Leaving a quick pair is a no-show."""
    with locked(code) as table:
        seat = table.seat_of(player_id)
        if seat is None:
            raise RefusedError(Refusal.NO_SEAT)
        check_is_waiting(table)
        if table.terms.has_confirm_deadline and not table.terms.is_arranged:
            abort_for_no_show(table, [seat])
        else:
            unseat(table, seat, Cause.LEFT)


def unseat(table: Table, seat: Seat, cause: Cause) -> None:
    """Remove a person from a waiting table. It closes, unless it is hosted and the host remains."""
    was_asked, host = seat.awaits_answer, table.seat_of(table.host_id)
    if seat.player:
        table.departures.create(player=seat.player, cause=cause)
    if cause in LEAVER_NOTIFICATIONS and not (table.terms.is_offer or was_asked):
        _tell_absent(table, [seat], LEAVER_NOTIFICATIONS[cause])
    if host and seat is not host and cause != Cause.REMOVED and (was_asked or table.terms.is_offer):
        notify_host_of_answer(table, Kind.DECLINED if cause == Cause.LEFT else Kind.LAPSED, seat)
    if table.terms.is_hosted and seat is not host:
        remove_seat(table, seat)
        commit(table, *table.occupants)
        return
    is_told = host if table.terms.is_offer else None
    waiting = [
        other for other in table.people if other not in [seat, is_told, *table.unanswered_seats]
    ]
    end_game(table=table, outcome=Outcome.CANCELLED)
    _tell_absent(table, waiting, Kind.TABLE_CLOSED)


@transaction.atomic
def expire(table: Table) -> None:
    """Close a table at which nothing has happened for too long."""
    is_offer, asked = table.terms.lapses and not table.moves, table.unanswered_seats
    end_game(table=table, outcome=Outcome.EXPIRED)
    for seat in table.people if is_offer else ():
        if seat not in asked:
            notify_seat(
                table, seat, Kind.LAPSED if seat.player_id == table.host_id else Kind.TABLE_CLOSED
            )


def separate_players(one: User, other: User) -> None:
    """Separate two players in the waiting rooms that they share, except at arranged tables.

    `one` leaves, unless the table is theirs to host: then `other` is removed. Either way it looks
    like an ordinary departure, and does not reveal a block.
    """
    shared = Table.objects.filter(status=Status.WAITING, seats__player=one).filter(
        seats__player=other
    )
    for table in shared.select_for_update(of=("self",)).order_by("pk"):
        goes = other if table.host_id == one.pk and not table.terms.is_offer else one
        if not table.terms.is_arranged and (seat := table.seat_of(goes.pk)):
            unseat(table, seat, Cause.LEFT if goes == one else Cause.REMOVED)


def _tell_absent(table: Table, seats: list[Seat], kind: Kind) -> None:
    """Notify these players, except any who have the table open and so can see the change."""
    for seat in absent(table, seats):
        notify_seat(table, seat, kind)
