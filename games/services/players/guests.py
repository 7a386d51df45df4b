"""What becomes of a guest's games."""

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
from accounts.refusals import RefusedError, first_fault
from accounts.sanctions.standing import check_standing, is_suspended
from accounts.spelling import likeness
from games import hooks
from games.models import Outcome, Seat, Status, Table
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
    """Give all that is a guest's, good and bad, to the account that they have just logged in to."""
    own_data.adopt(guest, player)
    for code in (
        Table.objects.filter(seats__player=guest).order_by("pk").values_list("code", flat=True)
    ):
        with locked(code) as table:
            if seat := table.seat_of(guest.pk):
                _hand_over(table, seat, player)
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
    """Give a guest who sits down the name that they go by, if no other at the table has it.

    With none, they keep their last, or else lose it.
    """
    table = Table.objects.get(code=code)
    others = [seat.player for seat in table.occupants if seat.player and seat.player != guest]
    taken = {likeness(other.nickname or other.username) for other in others}
    if name:
        check_is_waiting(table)
        if likeness(name := _fit_nickname(guest, name)) in taken:
            raise RefusedError(Refusal.SAME_NICKNAME)
    elif likeness(guest.nickname) not in taken:
        return
    guest.nickname = name
    guest.save(update_fields=("nickname",))
    if table.seat_of(guest.pk):
        with locked(code) as renamed:
            commit(renamed)


def _fit_nickname(guest: User, name: str) -> str:
    check_standing(guest, Measure.MUTE)
    if guest.sanctions.filter(measure=Measure.RENAMED).exists():
        raise RefusedError(Refusal.RENAMED)
    try:
        check_not_reserved(name := str(NameField().clean(name)))
    except ValidationError as error:
        raise RefusedError(Refusal.BAD_NICKNAME, why=first_fault(error)) from error
    return name


def expire_guests() -> bool:
    """Remove a few guests who have not played for a long time, and say if there may be more.

    The games that were theirs alone go too. One who played against another person stays, as a
    name in that person's games.
    """
    cutoff = timezone.now() - GUEST_LIMIT
    recent = Seat.objects.filter(Q(table__idle_since__gte=cutoff) | Q(table__status__in=LIVE))
    idle = User.objects.filter(is_guest=True, is_active=True, date_joined__lt=cutoff).exclude(
        Exists(recent.filter(player=OuterRef("pk"))) | Q(last_login__gte=cutoff)
    )
    for guest in (batch := list(idle[:EXPIRY_BATCH])):
        try:
            _expire(guest)
        except IntegrityError:
            # The rows of an app that has been taken out of the settings still name them.
            idle.filter(username=guest.username).update(is_active=False)
    return len(batch) == EXPIRY_BATCH


@transaction.atomic
def _expire(guest: User) -> None:
    others = Seat.objects.filter(table=OuterRef("pk"), player__isnull=False).exclude(player=guest)
    for table in Table.objects.filter(seats__player=guest).exclude(Exists(others)):
        # Another app may still need it, as a report does.
        with suppress(ProtectedError):
            table.delete()
    _remove(guest)


def _remove(guest: User) -> None:
    try:
        guest.delete()
    except ProtectedError:
        # A game, a report or a sanction still names them.
        User.objects.filter(pk=guest.pk).update(is_active=False, nickname="")


def _hand_over(table: Table, seat: Seat, player: User) -> None:
    if table.host_id == seat.player_id:
        table.host = player
    if table.seat_of(player.pk) is None:
        seat.player = player
        commit(table, seat)
    # From here on, the account has a seat at this table too, and nobody may hold two.
    elif table.status == Status.WAITING and not table.terms.is_hosted:
        end_game(table=table, outcome=Outcome.CANCELLED)
    elif table.status == Status.WAITING:
        remove_seat(table, seat)
        commit(table, *table.occupants)
    elif table.is_live and seat.forfeited_at is None:
        forfeit(table, seat)
