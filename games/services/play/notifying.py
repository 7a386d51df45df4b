"""Notifying a table's players, in the same transaction as the change that is reported."""

from collections.abc import Iterable
from datetime import timedelta

from accounts.login.sockets import refresh_header
from games.models import Outcome, Seat, Table
from games.models.rooms import table_room
from games.policy.timing import REMINDER_SHARE_LEFT
from notifications.kinds import ABOUT_A_TURN, ACCEPTANCES, ASKS_TO_COME, INVITATIONS, Kind
from notifications.services import mark_read, notify, reword, unread, withdraw
from realtime.presence import presence

_KEPT_SEAT_KINDS = {
    Kind.ACCEPTED: Kind.SEAT_TAKEN,
    Kind.DECLINED: Kind.SEAT_DECLINED,
    Kind.LAPSED: Kind.SEAT_FREED,
}


def notify_seat(
    table: Table, seat: Seat, kind: Kind, about: Seat | None = None, **facts: object
) -> None:
    """Notify a seat's player. The notification names `about`'s player, by default an opponent."""
    others = [other for other in table.occupants if other.player and other.side != seat.side]
    about = about or next(iter(others), None)
    if seat.player and seat.player.is_active:
        if lasts := _time_to_act(kind, table):
            facts["lasts"] = lasts.total_seconds()
        link = table.get_absolute_url()
        notify(seat.player.pk, kind, link, about=about.player if about else None, **facts)


def _time_to_act(kind: Kind, table: Table) -> timedelta | None:
    """How long the player has to act on a notification, or None if the pace does not decide it."""
    pace = table.time_control
    if kind == Kind.SEAT_KEPT and not table.terms.lapses:
        return None
    if kind in ABOUT_A_TURN:
        return timedelta(seconds=pace.seconds) * (
            1 if kind == Kind.YOUR_TURN else REMINDER_SHARE_LEFT
        )
    return pace.offer_lasts if kind in {*ASKS_TO_COME, *ACCEPTANCES, Kind.STARTED} else None


def notify_host_of_answer(table: Table, kind: Kind, seat: Seat) -> None:
    """Notify the host that their challenge or reserved seat was accepted, declined or lapsed."""
    if host := table.seat_of(table.host_id):
        notify_seat(table, host, kind if table.terms.is_offer else _KEPT_SEAT_KINDS[kind], seat)


def notify_unless_unread(table: Table, seat: Seat, kind: Kind, about: Seat) -> None:
    link = table.get_absolute_url()
    if seat.player and not unread(seat.player).filter(kind=kind, link=link).exists():
        notify_seat(table, seat, kind, about)


def absent(table: Table, seats: Iterable[Seat]) -> list[Seat]:
    """The seats whose players lack an open page. All, in a slow game: tabs stay open for days."""
    here = () if table.time_control.is_slow else presence.members(table_room(table.code))
    return [seat for seat in seats if str(seat.player_id) not in here]


def dismiss_notifications(
    table: Table, seats: Iterable[Seat], kinds: Iterable[Kind] = ASKS_TO_COME
) -> None:
    """Mark these players' notifications about a table as read: by default, requests to come."""
    withdraw([seat.player_id for seat in seats if seat.player_id], table.get_absolute_url(), kinds)


def close_invitations(table: Table, seats: Iterable[Seat]) -> None:
    """Change these players' invitations to the table to say that the invitation has closed."""
    players = [seat.player_id for seat in seats if seat.player_id]
    reword(players, table.get_absolute_url(), (*INVITATIONS, Kind.EXPECTED), Kind.INVITATION_CLOSED)


def notify_of_turn(table: Table, was_awaited: int | None) -> None:
    """In a slow game, mark the previous turn's notifications read, and notify the next player."""
    if was_awaited is not None and (player_id := table.occupants[was_awaited].player_id):
        mark_read(player_id, link=table.get_absolute_url(), kind__in=ABOUT_A_TURN)
        refresh_header(player_id)
    if table.awaited is not None:
        notify_seat(table, table.occupants[table.awaited], Kind.YOUR_TURN)


def notify_of_deal(table: Table) -> None:
    refresh_headers(table)
    if not table.terms.has_other_people:
        return
    dismiss_notifications(table, table.people)
    if table.terms.is_hosted or table.terms.is_arranged:
        for seat in absent(table, table.people):
            if seat.number != table.awaited:
                notify_seat(table, seat, Kind.STARTED)


def notify_of_ending(table: Table) -> None:
    """Notify absent players of the result. If a moderator stopped the game, moderation does so."""
    if table.moves:
        refresh_headers(table)
    has_timed_out = any(seat.ran_out_of_time for seat in table.occupants)
    if not (table.terms.has_other_people or table.time_control.is_slow or has_timed_out):
        return
    dismiss_notifications(
        table, table.occupants, (*ASKS_TO_COME, *ACCEPTANCES, Kind.STARTED, Kind.TIMED_OUT)
    )
    if not table.moves:
        close_invitations(table, table.occupants)
    elif table.outcome != Outcome.MODERATED:
        for seat in absent(table, (seat for seat in table.occupants if seat.player_id)):
            notify_seat(table, seat, _result_of(seat))


def _result_of(seat: Seat) -> Kind:
    if seat.won is None:
        return Kind.ABORTED
    return Kind.WON if seat.won else Kind.LOST_ON_TIME if seat.ran_out_of_time else Kind.LOST


def refresh_headers(table: Table) -> None:
    """Refresh the header on the players' other pages, which shows any game with a live clock."""
    for seat in table.occupants if table.time_control.is_live_clock else ():
        if seat.player_id:
            refresh_header(seat.player_id, except_at=table.code)
