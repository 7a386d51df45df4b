"""Reserving a seat for a player, who accepts or declines. Challenges and rematches use this."""

from django.db import transaction

from accounts.models import User
from accounts.people.following import takes_challenges
from accounts.refusals import RefusedError
from games.models import Origin, Seat, Table
from games.policy.limits import OPEN_CHALLENGES
from games.refusals import Refusal
from games.services.play.attendance import note_looking
from games.services.play.commits import commit
from games.services.play.notifying import notify_seat
from games.services.seating.seats import add_bot_seat, add_player, check_blocks_nobody
from games.services.seating.tables import TableOptions, empty_table, why_unrated
from notifications.kinds import Kind


@transaction.atomic
def challenge(*, maker: User, opponent: User, options: TableOptions) -> Table:
    """Create a table that deals once `opponent` accepts and it is full. `maker` is its host."""
    free = options.rules.players - options.bots - len((maker, opponent))
    if free < 0:
        raise RefusedError(Refusal.TOO_MANY_BOTS)
    if options.rated and (reason := why_unrated(maker, options=options)):
        raise RefusedError(reason)
    if options.rated and maker.is_bot != opponent.is_bot:
        raise RefusedError(Refusal.UNRATED_ENGINE)
    table = empty_table(
        host=maker, options=options, origin=Origin.OPEN_CHALLENGE if free else Origin.CHALLENGE
    )
    table.deals_when_full = True
    add_player(table, maker, number=0)
    note_looking(table.code, maker.pk)
    ask(table, opponent, number=1, kind=Kind.CHALLENGE)
    for number in range(table.rules.players - options.bots, table.rules.players):
        add_bot_seat(table, options.level, number=number)
    commit(table, *table.occupants)
    return table


def check_may_ask(maker: User, player: User) -> None:
    if maker == player:
        raise RefusedError(Refusal.OWN_CHALLENGE)
    check_blocks_nobody(maker, [player.pk])
    if not takes_challenges(player, maker):
        raise RefusedError(Refusal.NO_CHALLENGES, name=player)
    asked = list(
        Seat.objects.filter(awaits_answer=True)
        .filter(table__host=maker)
        .values_list("player", flat=True)
    )
    if player.pk in asked:
        raise RefusedError(Refusal.ALREADY_ASKED, name=player)
    if len(asked) >= OPEN_CHALLENGES:
        raise RefusedError(Refusal.TOO_MANY_CHALLENGES, limit=OPEN_CHALLENGES)


def ask(table: Table, player: User, *, number: int, kind: Kind, **facts: object) -> Seat:
    """Reserve a seat for a player on the host's behalf, and notify them. The caller commits.

    A player who blocks the host is not notified, so to the host they just seem not to answer.
    """
    # Lock the host, so that the second request of a double click sees the first's invitation.
    maker = User.objects.lock(table.host_id or 0)
    check_may_ask(maker, player)
    if player.is_guest and (table.pool or table.time_control.is_slow):
        raise RefusedError(Refusal.GUEST_OPPONENT, name=player)
    try:
        seat = add_player(table, player, number=number, asked_by=maker)
    except RefusedError as refusal:
        # Hide the real reason, which is private to the invited player.
        raise RefusedError(Refusal.CANNOT_PLAY, name=player) from refusal
    seat.awaits_answer = True
    if not player.blocks.filter(blocked=maker).exists():
        notify_seat(table, seat, kind, table.seat_of(maker.pk), **facts)
    return seat
