"""Pausing an unrated game. Everyone must ask to pause. Anyone can resume, once all are back."""

from django.utils import timezone

from accounts.refusals import RefusedError
from games.models import Seat, Table
from games.refusals import Refusal
from games.services.play.attendance import (
    check_is_free,
    is_busy,
    lock_people,
    not_looking,
    note_looking,
)
from games.services.play.commits import commit, locked, playing_seat
from games.services.play.notifying import (
    absent,
    dismiss_notifications,
    notify_seat,
    notify_unless_unread,
    refresh_headers,
)
from notifications.kinds import Kind


def ask_for_pause(*, code: str, player_id: int | None) -> None:
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        if table.pool or table.terms.is_arranged:
            raise RefusedError(Refusal.RATED_PAUSE)
        # A game on one device has no clock and nobody to ask, so it needs no pause.
        if not (seat.wants_pause or table.terms.is_one_device):
            seat.wants_pause, seat.away_since = True, None
            if table.is_paused:
                table.idle_since = timezone.now()
                refresh_headers(table)
                for other in table.people:
                    other.away_since = None
            commit(table, *table.people)
            for other in absent(table, (s for s in table.people if not s.wants_pause)):
                notify_seat(table, other, Kind.PAUSE_ASKED, seat)


def play_on(*, code: str, player_id: int | None) -> None:
    """Resume a paused game, restarting the turn's clock, or decline a request to pause."""
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        missing = _missing(table, seat) if table.is_paused else []
        for other in missing:
            notify_unless_unread(table, other, Kind.EXPECTED, seat)
        if not missing:
            _end_pause(table)
    # Raised outside the transaction, so that the notifications are not rolled back.
    if missing:
        raise RefusedError(Refusal.NOT_BACK, name=missing[0].name)


def _missing(table: Table, asking: Seat) -> list[Seat]:
    """The players who keep the game from resuming: not looking at it, or busy in another game."""
    lock_people(table)
    check_is_free(asking.player, table.time_control, but=table)
    note_looking(table.code, asking.player_id)
    away, pace = not_looking(table), table.time_control
    return [seat for seat in table.people if seat in away or is_busy(seat.player, pace, but=table)]


def _end_pause(table: Table) -> None:
    if table.is_paused:
        table.idle_since, table.reminded_at_length = timezone.now(), 0
        table.save(update_fields=("reminded_at_length",))
        refresh_headers(table)
    if askers := [seat for seat in table.occupants if seat.wants_pause]:
        dismiss_notifications(table, table.people, [Kind.PAUSE_ASKED, Kind.EXPECTED])
        for seat in askers:
            seat.wants_pause = False
        commit(table, *askers)
