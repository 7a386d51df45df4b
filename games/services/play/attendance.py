"""Which players are at a table: whether their clock may start, and whether they saw the deal."""

from datetime import timedelta

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Seat, Table
from games.models.rooms import looking_room, recent_visitors_room, saw_deal_room, table_room
from games.policy.timing import GONE_LIMIT, PRESENT_AFTER_VIEW, TimeControl
from games.refusals import Refusal
from games.selectors.facts import TableFacts
from games.selectors.history import running_games
from realtime.presence import PAGE, SITE, presence


def mark_at_table(table: TableFacts, player_id: int | None, *, lasts: timedelta) -> None:
    """Count a seated player as present for `lasts`, after a request made without a socket."""
    if table.seat_of(player_id) and not table.is_over:
        for room in (SITE, table_room(table.code)):
            presence.enter(room, str(player_id), PAGE, lasts)


def note_shown(
    table: TableFacts, player_id: int | None, lasts: timedelta = PRESENT_AFTER_VIEW
) -> None:
    """Record that a player has seen their table, so that a clock may start or run out on them."""
    if not table.seat_of(player_id):
        return
    if table.clock_is_about_to_start:
        note_looking(table.code, player_id, lasts)
    if table.is_under_way:
        room = saw_deal_room if table.time_control.is_timed else recent_visitors_room
        presence.enter(room(table.code), str(player_id), PAGE, GONE_LIMIT)


def note_gone(table: TableFacts, player_id: int | None) -> None:
    presence.leave(looking_room(table.code), str(player_id), PAGE)
    if not table.time_control.is_timed:
        presence.enter(recent_visitors_room(table.code), str(player_id), PAGE, GONE_LIMIT)


def note_looking(code: str, player_id: int | None, lasts: timedelta = PRESENT_AFTER_VIEW) -> None:
    presence.enter(looking_room(code), str(player_id), PAGE, lasts)


def present_at(*tables: TableFacts) -> dict[str, frozenset[str]]:
    """Who has each table open, by its code. If that cannot be known, nobody is called offline."""
    found = presence.members_by_room({table_room(table.code) for table in tables})
    if presence.may_lack_members:
        return {t.code: frozenset(str(seat.player_id) for seat in t.seats) for t in tables}
    return {table.code: found[table_room(table.code)] for table in tables}


def not_looking(table: Table) -> list[Seat]:
    """The people who do not have the table in view, so its live clock (if any) must not start."""
    if not table.time_control.is_live_clock:
        return []
    here = presence.members(looking_room(table.code))
    if presence.may_lack_members:
        return []
    return [s for s in table.people if not s.is_bot_account and str(s.player_id) not in here]


def has_seen_deal(table: Table, seat: Seat) -> bool:
    return str(seat.player_id) in presence.members(saw_deal_room(table.code))


def is_gone(table: Table, seat: Seat) -> bool:
    """At a table with no clock, whether the player has not had it open within `GONE_LIMIT`."""
    rooms = (table_room(table.code), recent_visitors_room(table.code))
    here = frozenset[str]().union(*presence.members_by_room(rooms).values())
    return str(seat.player_id) not in here and not presence.may_lack_members


def is_busy(player: User | None, pace: TimeControl, *, but: Table | None = None) -> bool:
    """Whether a game at `pace` would be a person's second live clock, ignoring table `but`."""
    if player is None or player.is_bot or not pace.is_live_clock:
        return False
    return running_games(player).exclude(pk=but.pk if but else 0).exists()


def check_is_free(player: User | None, pace: TimeControl, *, but: Table | None = None) -> None:
    if is_busy(player, pace, but=but):
        raise RefusedError(Refusal.CLOCK_RUNNING)


def lock_people(table: Table) -> None:
    """Lock the players' rows, so that two games cannot both start a clock for the same player."""
    if table.time_control.is_live_clock:
        people = User.objects.filter(pk__in=[seat.player_id for seat in table.people])
        list(people.select_for_update(no_key=True).order_by("pk").values_list("pk"))
