"""Taking and leaving a seat before the deal."""

import re
from bisect import insort

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocking import kept_from
from accounts.models import User
from accounts.standing import restriction
from games.bots import Level
from games.models import Origin, Outcome, Seat, Status, Table
from games.models.seats import MAX_SALT_LENGTH
from games.policy.elo import BOT_RATINGS, Pool
from games.policy.limits import OPEN_TABLES
from games.selectors.history import unfinished_tables
from games.selectors.ratings import current_rating
from games.services.conduct import check_may_play_rated
from games.services.ending import end_game
from games.services.errors import RefusedError, refuse_if
from games.services.leaving import abort_for_no_show
from games.services.storage import commit, locked
from games.services.turns import deal_round


def sit(*, code: str, player: User, salt: str = "") -> None:
    """Take a free seat, or confirm the one held. A seat keeps the first salt that it is given."""
    if not re.fullmatch(f"[0-9a-fA-F]{{0,{MAX_SALT_LENGTH}}}", salt):
        raise RefusedError(_("A salt is at most %(n)d hex digits.") % {"n": MAX_SALT_LENGTH})
    with locked(code) as table:
        seat = table.seat_of(player.pk)
        if seat is None:
            check_has_room(table)
            seat = add_player(table, player, number=table.free_numbers[0])
        elif table.status != Status.WAITING or (seat.confirmed and (seat.salt or not salt)):
            return
        seat.confirmed, seat.salt = True, salt.lower()
        all_confirmed = not table.free_numbers and all(other.confirmed for other in table.people)
        if table.origin != Origin.HOSTED and all_confirmed:
            deal_round(table, seat)
        else:
            commit(table, seat)


def stand_up(*, code: str, player_id: int | None) -> None:
    """Leave before the deal."""
    with locked(code) as table:
        seat = table.seat_of(player_id)
        if seat is None:
            raise RefusedError(_("You have no seat at this table."))
        check_is_waiting(table)
        if table.origin == Origin.QUICK_PAIR:
            abort_for_no_show(table, [seat])
        else:
            leave_waiting_table(table, seat)


def leave_waiting_table(table: Table, seat: Seat) -> None:
    """The table closes if it was the host's, or was made for its players."""
    if table.host_id == seat.player_id or table.origin != Origin.HOSTED:
        end_game(table=table, outcome=Outcome.CANCELLED)
    else:
        remove_seat(table, seat)
        commit(table)


def check_is_waiting(table: Table) -> None:
    if table.status == Status.PLAYING:
        raise RefusedError(_("The game has already started."))
    if not table.is_live:
        raise RefusedError(_("The game is over."))


def check_has_room(table: Table) -> None:
    check_is_waiting(table)
    if not table.free_numbers:
        raise RefusedError(_("Every seat is taken. You can stay and watch."))


def check_may_open_another(player: User) -> None:
    if unfinished_tables(player).count() >= OPEN_TABLES:
        line = _("You are at %(n)d tables already. Finish or leave one first.")
        raise RefusedError(line % {"n": OPEN_TABLES})


def add_player(table: Table, player: User, *, number: int) -> Seat:
    """A new seat, for the caller to commit."""
    refuse_if(restriction(player))
    check_may_open_another(player)
    if table.pool:
        check_may_play_rated(player)
    if not kept_from(player).isdisjoint(seat.player_id for seat in table.occupants):
        raise RefusedError(_("You and someone at this table cannot be seated together."))
    seat = Seat(table=table, number=number, player=player)
    if table.pool:
        rating = current_rating(player, table.pool)
        seat.rating, seat.rated_games = rating.value, rating.games
    return _add(table, seat)


def add_bot_seat(table: Table, level: Level, *, number: int) -> Seat:
    rating = BOT_RATINGS[level] if table.pool == Pool.SOLO else None
    return _add(table, Seat(table=table, number=number, bot=level, confirmed=True, rating=rating))


def remove_seat(table: Table, seat: Seat) -> None:
    table.occupants.remove(seat)
    seat.delete()


def _add(table: Table, seat: Seat) -> Seat:
    insort(table.occupants, seat, key=lambda other: other.number)
    table.idle_since = timezone.now()
    return seat
