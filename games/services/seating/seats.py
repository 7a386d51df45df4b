"""Who may have a seat, and putting them in it or taking them out."""

from bisect import insort

from django.utils import timezone

from accounts import refusals as accounts
from accounts.models import Site, User
from accounts.people.blocking import blockers_of
from accounts.refusals import RefusedError
from accounts.sanctions.standing import check_not_sanctioned
from games.bots import Level
from games.models import Cause, Seat, Status, Table
from games.models.rooms import seats_topic
from games.policy.elo import BOT_RATINGS, Pool
from games.policy.limits import OPEN_TABLES
from games.refusals import Refusal
from games.selectors.history import unfinished_tables
from games.selectors.ratings import current_rating
from games.services.play.notifying import close_invitations, dismiss_notifications
from games.services.ratings.conduct import check_may_play_rated
from notifications.kinds import Kind
from realtime import stamps


def check_is_waiting(table: Table) -> None:
    if table.status == Status.PLAYING:
        raise RefusedError(Refusal.ALREADY_STARTED)
    if not table.is_live:
        raise RefusedError(Refusal.GAME_OVER)


def check_has_room(table: Table) -> None:
    check_is_waiting(table)
    if not table.free_numbers:
        raise RefusedError(Refusal.TABLE_FULL)


def check_may_open_another(player: User, *, is_slow: bool = False) -> None:
    """Refuse a player who has too many unfinished tables. Unanswered invitations do not count."""
    own = unfinished_tables(player).at_pace(is_slow=is_slow)
    if (
        own.exclude(pk__in=player.seats.filter(awaits_answer=True).values("table")).count()
        >= OPEN_TABLES
    ):
        raise RefusedError(Refusal.TOO_MANY_TABLES, limit=OPEN_TABLES)


def check_may_play(table: Table, player: User, *, asked_by: User | None = None) -> None:
    """Refuse a player who may not play at a table. Checked on sitting down and again on dealing."""
    if not player.is_active:
        raise RefusedError(Refusal.DEACTIVATED)
    if player.is_guest and not Site.get().allows_guests:
        raise RefusedError(accounts.Refusal.NO_GUESTS)
    if player.is_guest and table.time_control.is_slow:
        raise RefusedError(Refusal.GUEST_SLOW)
    if player.is_bot and table.terms.has_confirm_deadline:
        raise RefusedError(Refusal.PEOPLE_ONLY)
    if table.pool and not _is_of_pool(player, table.pool):
        raise RefusedError(Refusal.UNRATED_ENGINE)
    check_may_play_rated(player) if table.pool else check_not_sanctioned(player)
    if not table.terms.is_arranged:
        others = [seat.player_id for seat in table.people if seat.player != asked_by]
        check_blocks_nobody(player, others)
        if not blockers_of(player).isdisjoint(others):
            raise RefusedError(Refusal.REMOVED)


def check_blocks_nobody(player: User, others: list[int | None]) -> None:
    """Refuse a player who has blocked any of `others`. The refusal names the blocked player."""
    if block := player.blocks.filter(blocked__in=others).first():
        raise RefusedError(Refusal.KEPT_APART, name=block.blocked)


def _is_of_pool(player: User, pool: str) -> bool:
    return player.is_bot == (pool == Pool.ENGINES)


def add_player(table: Table, player: User, *, number: int, asked_by: User | None = None) -> Seat:
    """Seat a player, or refuse if they may not sit here. The caller commits the new seat."""
    if table.departures.filter(player=player, cause=Cause.REMOVED).exists():
        raise RefusedError(Refusal.REMOVED)
    check_may_play(table, player, asked_by=asked_by)
    check_may_open_another(player, is_slow=table.time_control.is_slow)
    table.departures.filter(player=player).delete()
    seat = Seat(table=table, number=number, player=player)
    note_rating(seat)
    return _add(table, seat)


def add_bot_seat(table: Table, level: Level, *, number: int) -> Seat:
    rating = BOT_RATINGS[level] if table.pool else None
    return _add(table, Seat(table=table, number=number, bot=level, confirmed=True, rating=rating))


def remove_seat(table: Table, seat: Seat) -> None:
    """Delete a seat; the caller commits. A table that bots made unrated may become rated again."""
    dismiss_notifications(table, [seat])
    close_invitations(table, [seat])
    dismiss_notifications(table, table.people, [Kind.FULL, Kind.EXPECTED])
    table.occupants.remove(seat)
    for other in table.occupants:
        other.is_expected = False
    if seat.pk:
        seat.delete()
    stamps.mark_changed(seats_topic(seat.player_id))
    players = [other.player for other in table.occupants]
    pool = table.set_aside_pool
    if pool and all(one and not one.is_guest and _is_of_pool(one, pool) for one in players):
        table.pool, table.set_aside_pool = pool, ""
        for other in table.occupants:
            note_rating(other)


def note_rating(seat: Seat) -> None:
    """At a rated table, copy a player's current rating and number of games to their seat."""
    if seat.player and seat.table.pool:
        rating = current_rating(seat.player, seat.table.pool)
        seat.rating, seat.rated_games = rating.value, rating.games


def _add(table: Table, seat: Seat) -> Seat:
    insort(table.occupants, seat, key=lambda other: other.number)
    table.idle_since = timezone.now()
    return seat
