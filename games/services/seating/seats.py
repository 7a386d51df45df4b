"""Taking and leaving a seat before the deal."""

import re
from bisect import insort

from django.utils import timezone

from accounts.blocking import kept_from
from accounts.models import User
from accounts.refusals import RefusedError
from accounts.standing import check_standing
from games.bots import Level
from games.models import Outcome, Seat, Status, Table
from games.models.seats import MAX_SALT_LENGTH
from games.policy.elo import BOT_RATINGS, Pool
from games.policy.limits import OPEN_TABLES
from games.refusals import Refusal
from games.selectors.history import unfinished_tables
from games.selectors.ratings import current_rating
from games.services.play.commits import commit, locked
from games.services.play.ending import end_game
from games.services.play.forfeits import abort_for_no_show
from games.services.play.turns import deal_round
from games.services.ratings.conduct import check_may_play_rated


def sit(*, code: str, player: User, salt: str = "") -> None:
    """Take a free seat, or confirm the one held. A seat keeps the first salt that it is given."""
    if not re.fullmatch(f"[0-9a-fA-F]{{0,{MAX_SALT_LENGTH}}}", salt):
        raise RefusedError(Refusal.BAD_SALT, limit=MAX_SALT_LENGTH)
    with locked(code) as table:
        seat = table.seat_of(player.pk)
        if seat is None:
            check_has_room(table)
            seat = add_player(table, player, number=table.free_numbers[0])
        elif table.status != Status.WAITING or (seat.confirmed and (seat.salt or not salt)):
            return
        seat.confirmed, seat.salt = True, salt.lower()
        all_confirmed = not table.free_numbers and all(other.confirmed for other in table.people)
        if all_confirmed and not table.terms.is_hosted:
            deal_round(table, seat)
        else:
            commit(table, seat)


def stand_up(*, code: str, player_id: int | None) -> None:
    """Leave a table before the deal."""
    with locked(code) as table:
        seat = table.seat_of(player_id)
        if seat is None:
            raise RefusedError(Refusal.NO_SEAT)
        check_is_waiting(table)
        if table.terms.is_appointment:
            abort_for_no_show(table, [seat])
        else:
            leave_waiting_table(table, seat)


def leave_waiting_table(table: Table, seat: Seat) -> None:
    """Give up a seat. The table closes if it was the host's, or was made for its players."""
    if table.host_id == seat.player_id or not table.terms.is_hosted:
        end_game(table=table, outcome=Outcome.CANCELLED)
    else:
        remove_seat(table, seat)
        commit(table)


def check_is_waiting(table: Table) -> None:
    if table.status == Status.PLAYING:
        raise RefusedError(Refusal.ALREADY_STARTED)
    if not table.is_live:
        raise RefusedError(Refusal.GAME_OVER)


def check_has_room(table: Table) -> None:
    check_is_waiting(table)
    if not table.free_numbers:
        raise RefusedError(Refusal.TABLE_FULL)


def check_may_open_another(player: User) -> None:
    if unfinished_tables(player).count() >= OPEN_TABLES:
        raise RefusedError(Refusal.TOO_MANY_TABLES, limit=OPEN_TABLES)


def add_player(table: Table, player: User, *, number: int) -> Seat:
    """A new seat, for the caller to commit."""
    check_standing(player)
    check_may_open_another(player)
    if table.pool:
        check_may_play_rated(player)
    if not kept_from(player).isdisjoint(seat.player_id for seat in table.occupants):
        raise RefusedError(Refusal.KEPT_APART)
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
