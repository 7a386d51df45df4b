"""Guests: their nicknames, moving their games to an account, and removing idle guests."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q
from django.utils import timezone

from accounts import own_data
from accounts.login.forms import NameField
from accounts.login.sockets import close_sockets
from accounts.models import Measure, User
from accounts.people.names import check_not_reserved
from accounts.refusals import RefusedError, first_error_message
from accounts.sanctions.standing import check_not_sanctioned, is_suspended
from accounts.spelling import likeness
from games import hooks
from games.models import Origin, Outcome, Seat, Status, Table
from games.models.tables import LIVE
from games.policy.timing import GUEST_LIMIT
from games.refusals import Refusal
from games.services.play.commits import commit, locked
from games.services.play.ending import end_game
from games.services.play.forfeits import forfeit
from games.services.players.withdrawal import withdraw
from games.services.seating.seats import check_is_waiting, remove_seat
from notifications import services as notifications

EXPIRY_BATCH = 3


@transaction.atomic
def adopt_guest(*, guest: User, player: User) -> None:
    """Move a guest's games, messages, sanctions and other data to the account they logged in to."""
    own_data.adopt(guest, player)
    for code in (
        Table.objects.filter(seats__player=guest).order_by("pk").values_list("code", flat=True)
    ):
        with locked(code) as table:
            if seat := table.seat_of(guest.pk):
                _transfer_seat(table, seat, player)
    for table in Table.objects.on_device_of(guest).select_for_update().order_by("pk"):
        table.host = player
        commit(table)
    guest.messages.update(author=player)
    guest.departures.update(player=player)
    notifications.adopt(guest, player)
    for hook in hooks.guest_adopted:
        hook(guest, player)
    if is_suspended(player):
        withdraw(player)
    close_sockets(guest.pk)
    _remove(guest)


def name_guest(*, code: str, guest: User, name: str) -> None:
    """Set the nickname of a guest who is sitting down. Refuse a name in use at the table.

    If `name` is empty, the guest keeps their current nickname, unless someone else at the table
    uses it. Then the nickname is cleared.
    """
    table = Table.objects.get(code=code)
    others = [seat.player for seat in table.occupants if seat.player and seat.player != guest]
    taken = {likeness(other.nickname or other.username) for other in others}
    if name:
        check_is_waiting(table)
        if likeness(name := _clean_nickname(guest, name)) in taken:
            raise RefusedError(Refusal.SAME_NICKNAME)
    elif likeness(guest.nickname) not in taken:
        return
    guest.nickname = name
    guest.save(update_fields=("nickname",))
    if table.seat_of(guest.pk):
        with locked(code) as renamed:
            commit(renamed)


def _clean_nickname(guest: User, name: str) -> str:
    check_not_sanctioned(guest, Measure.MUTE)
    if guest.sanctions.filter(measure=Measure.RENAMED).exists():
        raise RefusedError(Refusal.RENAMED)
    try:
        check_not_reserved(name := str(NameField().clean(name)))
    except ValidationError as error:
        raise RefusedError(Refusal.BAD_NICKNAME, why=first_error_message(error)) from error
    return name


def expire_guests() -> bool:
    """Remove a few guests who have not played for a long time, and say if there may be more.

    Their games with no other person are deleted too. A guest who played another person is only
    deactivated, so that the other person's games stay complete.
    """
    cutoff = timezone.now() - GUEST_LIMIT
    recent = Seat.objects.filter(Q(table__idle_since__gte=cutoff) | Q(table__status__in=LIVE))
    idle = User.objects.filter(is_guest=True, is_active=True, date_joined__lt=cutoff).exclude(
        Exists(recent.filter(player=OuterRef("pk")))
        | Exists(recent.filter(table__host=OuterRef("pk"), table__origin=Origin.ONE_DEVICE))
        | Q(last_login__gte=cutoff)
    )
    for guest in (batch := list(idle[:EXPIRY_BATCH])):
        try:
            _expire(guest)
        except IntegrityError:
            # Rows of an app that was removed from the settings still refer to this guest.
            idle.filter(username=guest.username).update(is_active=False)
    return len(batch) == EXPIRY_BATCH


@transaction.atomic
def _expire(guest: User) -> None:
    others = Seat.objects.filter(table=OuterRef("pk"), player__isnull=False).exclude(player=guest)
    alone = Table.objects.filter(seats__player=guest).exclude(Exists(others))
    for table in (*alone, *Table.objects.on_device_of(guest)):
        # The table stays if another app refers to it, as a moderation report does.
        with suppress(ProtectedError):
            table.delete()
    _remove(guest)


def _remove(guest: User) -> None:
    try:
        guest.delete()
    except ProtectedError:
        # A game, a report or a sanction still refers to the guest, so only deactivate them.
        User.objects.filter(pk=guest.pk).update(is_active=False, nickname="")


def _transfer_seat(table: Table, seat: Seat, player: User) -> None:
    if table.host_id == seat.player_id:
        table.host = player
        if kept := table.seat_of(player.pk):
            # The guest had kept a seat for this account, and a host is not asked.
            kept.awaits_answer = False
    if table.seat_of(player.pk) is None:
        seat.player = player
        commit(table, seat)
    # In the cases below the account already has a seat here, and nobody may hold two.
    elif table.status == Status.WAITING and not table.terms.is_hosted:
        end_game(table=table, outcome=Outcome.CANCELLED)
    elif table.status == Status.WAITING:
        remove_seat(table, seat)
        commit(table, *table.occupants)
    elif table.is_live and seat.forfeited_at is None:
        forfeit(table, seat)
