"""Sitting down, and starting a game. Every game's first deal goes through `deal_game`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Cause, Seat, Status, Table
from games.models.seats import MAX_SALT_LENGTH
from games.refusals import Refusal
from games.services.play.attendance import (
    check_is_free,
    is_busy,
    lock_people,
    not_looking,
    note_looking,
)
from games.services.play.commits import commit, locked
from games.services.play.ending import update_rematch_offer
from games.services.play.notifying import (
    absent,
    dismiss_notifications,
    notify_host_of_answer,
    notify_of_deal,
    notify_seat,
)
from games.services.play.turns import deal_round
from games.services.seating.departures import unseat
from games.services.seating.quick_pair import stop_seeking
from games.services.seating.seats import (
    add_player,
    check_blocks_nobody,
    check_has_room,
    check_may_play,
    note_rating,
)
from notifications.kinds import ACCEPTANCES, Kind


def sit(*, code: str, player: User, salt: str = "", salt_follows: bool = False) -> None:
    """Take a free seat, or confirm the player's own. A seat keeps the first salt that it gets.

    With `salt_follows`, the deal waits for the player's page to call this again with its salt.
    """
    if len(salt) > MAX_SALT_LENGTH or not re.fullmatch("[0-9a-fA-F]*", salt):
        raise RefusedError(Refusal.BAD_SALT, limit=MAX_SALT_LENGTH)
    with locked_for_dealing(code, player.pk) as table:
        seat = table.seat_of(player.pk)
        if seat is None:
            check_has_room(table)
            seat = add_player(table, player, number=table.free_numbers[0])
        elif table.status != Status.WAITING or _has_nothing_to_add(seat, salt):
            return
        elif seat.awaits_answer:
            _accept(table, seat, player)
        check_is_free(player, table.time_control)
        dismiss_notifications(table, [seat], [Kind.EXPECTED])
        seat.confirmed, seat.is_expected, seat.salt = True, salt_follows, seat.salt or salt.lower()
        deal_if_ready(table, seat)


def _has_nothing_to_add(seat: Seat, salt: str) -> bool:
    return seat.confirmed and not seat.is_expected and bool(seat.salt or not salt)


def _accept(table: Table, seat: Seat, player: User) -> None:
    check_blocks_nobody(player, [other.player_id for other in table.people])
    seat.awaits_answer = False
    dismiss_notifications(table, [seat])
    notify_host_of_answer(table, Kind.ACCEPTED, seat)


def deal_if_ready(table: Table, *changed: Seat) -> None:
    """Deal if the table is full and needs no Start or confirmation. Otherwise commit `changed`."""
    is_full = not (table.free_numbers or table.unanswered_seats)
    all_confirmed = all(seat.confirmed for seat in table.people)
    if is_full and (table.deals_when_full or (all_confirmed and not table.terms.is_hosted)):
        deal_game(table)
        return
    commit(table, *changed)
    update_rematch_offer(table)
    host = table.seat_of(table.host_id)
    if is_full and table.terms.is_hosted and host and host not in changed and absent(table, [host]):
        notify_seat(table, host, Kind.FULL)


@contextmanager
def locked_for_dealing(code: str, player_id: int | None) -> Iterator[Table]:
    """Lock and yield a table that may be about to deal, and record the player as looking at it.

    Its players' other waiting tables are locked too, in id order. So if two tables that share a
    player deal at once, one waits for the other instead of deadlocking.
    """
    players = Q(player__in=Seat.objects.filter(table__code=code).values("player"))
    theirs = Seat.objects.filter(
        players | Q(player__pk=player_id or 0), table__status=Status.WAITING
    )
    with transaction.atomic():
        Table.objects.filter(Q(code=code) | Q(pk__in=theirs.values("table"))).lock()
        with locked(code) as table:
            note_looking(code, player_id)
            yield table


def deal_game(table: Table) -> None:
    """Deal a full table's first round, unless a player must be unseated or waited for first."""
    lock_people(table)
    # Check the host last, so that if there is a block between them, the other player leaves.
    for seat in sorted(table.people, key=lambda seat: seat.player_id == table.host_id):
        if cause := _cause_to_unseat(table, seat):
            unseat(table, seat, cause)
            return
        note_rating(seat)
    # At a binding table, players have just confirmed or know to stay, so skip this check.
    missing = [] if table.terms.is_binding else not_looking(table)
    if missing or any(seat.is_expected for seat in table.people):
        _wait_for(table, missing)
        return
    table.status = Status.PLAYING
    table.salt = ",".join(seat.salt for seat in table.occupants)
    deal_round(table, *table.occupants)
    update_rematch_offer(table)
    notify_of_deal(table)
    if table.time_control.is_live_clock:
        _give_up_other_seats(table)


def _cause_to_unseat(table: Table, seat: Seat) -> Cause | None:
    try:
        if seat.player:
            check_may_play(table, seat.player)
    except RefusedError:
        return Cause.UNABLE
    return Cause.ELSEWHERE if is_busy(seat.player, table.time_control) else None


def _wait_for(table: Table, missing: list[Seat]) -> None:
    """Notify the missing players that the deal is waiting. The table deals once they are back."""
    ready = next((seat for seat in table.people if seat not in missing), None)
    for seat in missing:
        if not seat.is_expected:
            seat.is_expected, table.idle_since = True, timezone.now()
            dismiss_notifications(table, [seat], ACCEPTANCES)
            notify_seat(table, seat, Kind.EXPECTED, ready)
    table.deals_when_full |= table.terms.is_hosted
    commit(table, *table.occupants)
    update_rematch_offer(table)


def _give_up_other_seats(dealt: Table) -> None:
    """Take a new game's people (not bot accounts) out of quick pair and live waiting rooms."""
    for player_id in (s.player_id for s in dealt.people if s.player_id and not s.is_bot_account):
        stop_seeking(player_id=player_id)
        waiting = Table.objects.filter(status=Status.WAITING, seats__player=player_id).at_pace(
            is_slow=False
        )
        for table in waiting.select_for_update(of=("self",)).order_by("pk"):
            is_given_up = table.terms.has_other_people and not table.terms.is_arranged
            if is_given_up and (seat := table.seat_of(player_id)):
                unseat(table, seat, Cause.ELSEWHERE)
