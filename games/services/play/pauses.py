"""Pausing an unrated game, which takes everyone. Any one of them can end it."""

from django.utils import timezone

from accounts.refusals import RefusedError
from games.refusals import Refusal
from games.services.play.commits import commit, locked, playing_seat
from games.services.play.telling import absent, call_off, tell
from notifications.kinds import Kind


def ask_for_pause(*, code: str, player_id: int | None) -> None:
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        if table.pool or table.terms.is_arranged:
            raise RefusedError(Refusal.RATED_PAUSE)
        if not seat.wants_pause:
            seat.wants_pause, seat.away_since = True, None
            if table.is_paused:
                table.idle_since = timezone.now()
                for other in table.people:
                    other.away_since = None
            commit(table, *table.people)
            for other in absent(table, (s for s in table.people if not s.wants_pause)):
                tell(table, other, Kind.PAUSE_ASKED, seat)


def play_on(*, code: str, player_id: int | None) -> None:
    """End a pause, which starts the turn's clock afresh, or turn down the asking for one."""
    with locked(code) as table:
        playing_seat(table, player_id)
        if table.is_paused:
            table.idle_since, table.reminded_at_length = timezone.now(), 0
            table.save(update_fields=("reminded_at_length",))
        if askers := [seat for seat in table.occupants if seat.wants_pause]:
            call_off(table, table.people, [Kind.PAUSE_ASKED])
            for seat in askers:
                seat.wants_pause = False
            commit(table, *askers)
