"""Leaving a waiting room, by choice or not, and telling those whom it concerns."""

from django.db import transaction

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Cause, Outcome, Seat, Status, Table
from games.models.rooms import table_room
from games.refusals import Refusal
from games.services.play.commits import commit, locked
from games.services.play.ending import end_game
from games.services.play.forfeits import abort_for_no_show
from games.services.seating.seats import check_is_waiting, remove_seat
from notifications.models import Kind
from notifications.services import notify
from realtime.presence import presence

TOLD_TO_THE_LEAVER = {
    Cause.REMOVED: Kind.REMOVED,
    Cause.KEPT_APART: Kind.UNSEATED,
    Cause.UNABLE: Kind.UNSEATED,
}


def stand_up(*, code: str, player_id: int | None) -> None:
    """Leave a table before the deal, which is also how an offer is declined or withdrawn."""
    with locked(code) as table:
        seat = table.seat_of(player_id)
        if seat is None:
            raise RefusedError(Refusal.NO_SEAT)
        check_is_waiting(table)
        if table.terms.is_appointment:
            abort_for_no_show(table, [seat])
        else:
            unseat(table, seat, Cause.LEFT)


def unseat(table: Table, seat: Seat, cause: Cause) -> None:
    """Take a person from their seat. The table closes if it was theirs, or was made for them."""
    if seat.player:
        table.departures.create(player=seat.player, cause=cause)
    if cause in TOLD_TO_THE_LEAVER and not table.terms.is_offer:
        _tell(table, seat.player_id, TOLD_TO_THE_LEAVER[cause])
    if table.terms.is_hosted and table.host_id != seat.player_id:
        remove_seat(table, seat)
        commit(table, *table.occupants)
        return
    end_game(table=table, outcome=Outcome.CANCELLED)
    if not table.terms.is_offer:
        for other in table.people:
            if other is not seat:
                _tell(table, other.player_id, Kind.TABLE_CLOSED)
    elif table.host_id != seat.player_id:
        _tell(
            table, table.host_id, Kind.DECLINED if cause == Cause.LEFT else Kind.LAPSED, seat.player
        )


@transaction.atomic
def expire(table: Table) -> None:
    """Close a table at which nothing has happened for too long."""
    end_game(table=table, outcome=Outcome.EXPIRED)
    if table.terms.is_offer and not table.moves:
        _tell(table, table.host_id, Kind.LAPSED)


def part(one: User, other: User) -> None:
    """Part two players in every waiting room. `one` goes, unless they are its host."""
    shared = Table.objects.filter(status=Status.WAITING, seats__player=one).filter(
        seats__player=other
    )
    for table in shared.select_for_update(of=("self",)).order_by("pk"):
        if seat := table.seat_of(other.pk if table.host_id == one.pk else one.pk):
            unseat(table, seat, Cause.KEPT_APART)


def _tell(table: Table, player_id: int | None, kind: Kind, about: User | None = None) -> None:
    """Notify a player, unless they have the table open, which says it for itself."""
    if player_id and str(player_id) not in presence.members(table_room(table.code)):
        notify(player_id, kind, table.get_absolute_url(), about=about)
