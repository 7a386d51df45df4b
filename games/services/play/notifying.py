"""Notifying a table's players. It happens in the transaction of the change itself."""

from collections.abc import Iterable
from datetime import timedelta

from accounts.login.sockets import refresh_header
from games.models import Outcome, Seat, Table
from games.models.rooms import table_room
from games.policy.timing import REMIND_WITH
from notifications.kinds import ABOUT_A_TURN, ACCEPTANCES, CALLS, INVITATIONS, Kind
from notifications.services import mark_read, notify, reword, unread, withdraw
from realtime.presence import presence

_OF_A_KEPT_SEAT = {
    Kind.ACCEPTED: Kind.SEAT_TAKEN,
    Kind.DECLINED: Kind.SEAT_DECLINED,
    Kind.LAPSED: Kind.SEAT_FREED,
}


def tell(table: Table, seat: Seat, kind: Kind, about: Seat | None = None, **facts: object) -> None:
    """Notify a seat's player of something about another seat, by default an opponent's."""
    others = [other for other in table.occupants if other.player and other.side != seat.side]
    about = about or next(iter(others), None)
    if seat.player and seat.player.is_active:
        if lasts := _lasts(kind, table):
            facts["lasts"] = lasts.total_seconds()
        link = table.get_absolute_url()
        notify(seat.player.pk, kind, link, about=about.player if about else None, **facts)


def _lasts(kind: Kind, table: Table) -> timedelta | None:
    """How long there is to act on a notification, if the table's pace decides that."""
    pace = table.time_control
    if kind == Kind.SEAT_KEPT and not table.terms.lapses:
        return None
    if kind in ABOUT_A_TURN:
        return timedelta(seconds=pace.seconds) * (1 if kind == Kind.YOUR_TURN else REMIND_WITH)
    return pace.offer_lasts if kind in {*CALLS, *ACCEPTANCES, Kind.STARTED} else None


def tell_host_of_answer(table: Table, kind: Kind, seat: Seat) -> None:
    """Tell a host what became of their challenge, or of the seat that they kept."""
    if host := table.seat_of(table.host_id):
        tell(table, host, kind if table.terms.is_offer else _OF_A_KEPT_SEAT[kind], seat)


def tell_unless_unread(table: Table, seat: Seat, kind: Kind, about: Seat) -> None:
    link = table.get_absolute_url()
    if seat.player and not unread(seat.player).filter(kind=kind, link=link).exists():
        tell(table, seat, kind, about)


def absent(table: Table, seats: Iterable[Seat]) -> list[Seat]:
    """Those who do not have a live table open. At a slow one, a tab may have been open for days."""
    here = () if table.time_control.is_slow else presence.members(table_room(table.code))
    return [seat for seat in seats if str(seat.player_id) not in here]


def withdraw_calls(table: Table, seats: Iterable[Seat], kinds: Iterable[Kind] = CALLS) -> None:
    """Stop calling these players to a table, where there is no longer anything to answer."""
    withdraw([seat.player_id for seat in seats if seat.player_id], table.get_absolute_url(), kinds)


def close_invitations(table: Table, seats: Iterable[Seat]) -> None:
    """Reword as closed the invitations that `withdraw_calls` has marked as read."""
    players = [seat.player_id for seat in seats if seat.player_id]
    reword(players, table.get_absolute_url(), (*INVITATIONS, Kind.EXPECTED), Kind.INVITATION_CLOSED)


def tell_of_turn(table: Table, was_awaited: int | None) -> None:
    """Move a slow game's call from the player whom it waited for to the one whom it does."""
    if was_awaited is not None and (player_id := table.occupants[was_awaited].player_id):
        mark_read(player_id, link=table.get_absolute_url(), kind__in=ABOUT_A_TURN)
        refresh_header(player_id)
    if table.awaited is not None:
        tell(table, table.occupants[table.awaited], Kind.YOUR_TURN)


def tell_of_deal(table: Table) -> None:
    refresh_bars(table)
    if not table.terms.has_other_people:
        return
    withdraw_calls(table, table.people)
    if table.terms.is_hosted or table.terms.is_arranged:
        for seat in absent(table, table.people):
            if seat.number != table.awaited:
                tell(table, seat, Kind.STARTED)


def tell_of_ending(table: Table) -> None:
    """Tell the result to whoever was not there. A moderator's stopping it is told by moderation."""
    if table.moves:
        refresh_bars(table)
    has_timed_out = any(seat.ran_out_of_time for seat in table.occupants)
    if not (table.terms.has_other_people or table.time_control.is_slow or has_timed_out):
        return
    withdraw_calls(table, table.occupants, (*CALLS, *ACCEPTANCES, Kind.STARTED, Kind.TIMED_OUT))
    if not table.moves:
        close_invitations(table, table.occupants)
    elif table.outcome != Outcome.MODERATED:
        for seat in absent(table, (seat for seat in table.occupants if seat.player_id)):
            tell(table, seat, _result_of(seat))


def _result_of(seat: Seat) -> Kind:
    if seat.won is None:
        return Kind.ABORTED
    return Kind.WON if seat.won else Kind.LOST_ON_TIME if seat.ran_out_of_time else Kind.LOST


def refresh_bars(table: Table) -> None:
    """A live game with a clock is in the bar of its players' other pages while it lasts."""
    for seat in table.occupants if table.time_control.is_live_clock else ():
        if seat.player_id:
            refresh_header(seat.player_id, except_at=table.code)
