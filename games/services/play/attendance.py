"""Who is at a table, for those who come with no socket, and for those who have lately gone."""

from datetime import timedelta

from games.models.rooms import lately_at, table_room
from games.policy.timing import GONE_LIMIT
from games.selectors.state import TableFacts
from realtime.presence import PAGE, SITE, presence


def attend(table: TableFacts, player_id: int | None, *, lasts: timedelta) -> None:
    """Count a seated player as here for a while, because a page or a program has just asked."""
    if table.seat_of(player_id) and not table.is_over:
        for room in (SITE, table_room(table.code)):
            presence.enter(room, str(player_id), PAGE, lasts)
        note_seen(table, player_id)


def note_seen(table: TableFacts, player_id: int | None) -> None:
    if not table.time_control.is_timed:
        presence.enter(lately_at(table.code), str(player_id), PAGE, GONE_LIMIT)
