"""Sitting down, and the one gate through which a game is dealt."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Cause, Seat, Status, Table
from games.models.seats import MAX_SALT_LENGTH
from games.refusals import Refusal
from games.services.play.commits import commit, locked
from games.services.play.ending import show_offers_fate
from games.services.play.telling import absent, call_off, tell, tell_of_deal
from games.services.play.turns import deal_round
from games.services.seating.departures import unseat
from games.services.seating.quick_pair import stop_seeking
from games.services.seating.seats import add_player, check_has_room, check_may_play, note_rating
from notifications.kinds import Kind


def sit(*, code: str, player: User, salt: str = "") -> None:
    """Take a free seat, or confirm the one held. A seat keeps the first salt that it is given."""
    if not re.fullmatch(f"[0-9a-fA-F]{{0,{MAX_SALT_LENGTH}}}", salt):
        raise RefusedError(Refusal.BAD_SALT, limit=MAX_SALT_LENGTH)
    with locked_for_dealing(code) as table:
        seat = table.seat_of(player.pk)
        if seat is None:
            check_has_room(table)
            seat = add_player(table, player, number=table.free_numbers[0])
        elif table.status != Status.WAITING or (seat.confirmed and (seat.salt or not salt)):
            return
        elif seat in table.asked:
            _accept(table, seat)
        seat.confirmed, seat.salt = True, salt.lower()
        deal_if_ready(table, seat)


def _accept(table: Table, seat: Seat) -> None:
    call_off(table, [seat])
    if host := table.seat_of(table.host_id):
        tell(table, host, Kind.ACCEPTED, seat)


def deal_if_ready(table: Table, *changed: Seat) -> None:
    """Deal a table that has all that it waits for, and otherwise commit what has changed."""
    is_full = not (table.free_numbers or table.asked)
    all_confirmed = all(seat.confirmed for seat in table.people)
    if is_full and (table.deals_when_full or (all_confirmed and not table.terms.is_hosted)):
        deal_game(table)
        return
    commit(table, *changed)
    show_offers_fate(table)
    host = table.seat_of(table.host_id)
    if is_full and table.terms.is_hosted and host and host not in changed and absent(table, [host]):
        tell(table, host, Kind.FULL)


@contextmanager
def locked_for_dealing(code: str) -> Iterator[Table]:
    """A table under lock, with its players' other waiting tables.

    They are locked in one order, so that of two that share a player and deal at once, one waits.
    """
    players = Seat.objects.filter(table__code=code).values("player")
    theirs = Seat.objects.filter(player__in=players, table__status=Status.WAITING).values("table")
    with transaction.atomic():
        tables = Table.objects.filter(Q(code=code) | Q(pk__in=theirs)).select_for_update()
        list(tables.order_by("pk").values_list("pk"))
        with locked(code) as table:
            yield table


def deal_game(table: Table) -> None:
    """Deal a full table's first round. Anyone who may no longer play is unseated in its place."""
    # The host is asked last, so that of two who must be kept apart, it is the other who goes.
    for seat in sorted(table.people, key=lambda seat: seat.player_id == table.host_id):
        if cause := _obstacle(table, seat):
            unseat(table, seat, cause)
            return
        note_rating(seat)
    table.status = Status.PLAYING
    table.salt = ",".join(seat.salt for seat in table.occupants)
    deal_round(table, *table.occupants)
    show_offers_fate(table)
    tell_of_deal(table)
    if table.time_control.is_pressing:
        _give_up_other_seats(table)


def _obstacle(table: Table, seat: Seat) -> Cause | None:
    try:
        if seat.player:
            check_may_play(table, seat.player)
    except RefusedError as error:
        return Cause.KEPT_APART if error.refusal == Refusal.KEPT_APART else Cause.UNABLE
    return None


def _give_up_other_seats(dealt: Table) -> None:
    """Leave nobody waiting for these players, so that no second clock starts on them."""
    for player_id in (seat.player_id for seat in dealt.people if seat.player_id):
        stop_seeking(player_id=player_id)
        waiting = Table.objects.filter(status=Status.WAITING, seats__player=player_id).at_pace(
            is_slow=False
        )
        for table in waiting.select_for_update(of=("self",)).order_by("pk"):
            is_given_up = table.terms.has_company and not table.terms.is_arranged
            if is_given_up and (seat := table.seat_of(player_id)):
                unseat(table, seat, Cause.ELSEWHERE)
