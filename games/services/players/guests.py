"""What becomes of a guest's games."""

from contextlib import suppress
from importlib import import_module

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q
from django.utils import timezone

from accounts import own_data
from accounts.models import User
from accounts.sockets import cut_sockets
from accounts.standing import is_suspended
from games import hooks
from games.models import Review, Seat, Status, Table
from games.models.tables import LIVE
from games.policy.timing import GUEST_LIMIT
from games.services.play.commits import commit, locked
from games.services.play.forfeits import forfeit
from games.services.players.withdrawal import withdraw
from games.services.seating.seats import remove_seat
from notifications import services as notifications

EXPIRY_BATCH = 3


@transaction.atomic
def adopt_guest(*, guest: User, player: User) -> None:
    """Give all that is a guest's, good and bad, to the account that they have just logged in to."""
    for code in (
        Table.objects.filter(seats__player=guest).order_by("pk").values_list("code", flat=True)
    ):
        with locked(code) as table:
            if seat := table.seat_of(guest.pk):
                _hand_over(table, seat, player)
    guest.messages.update(author=player)
    guest.departures.update(player=player)
    Review.objects.filter(asked_by=guest).update(asked_by=player)
    own_data.adopt(guest, player)
    notifications.adopt(guest, player)
    for hook in hooks.guest_adopted:
        hook(guest, player)
    if is_suspended(player):
        withdraw(player)
    cut_sockets(guest.pk)
    _remove(guest)


def expire_guests() -> bool:
    """Remove a few guests who have not played for a long time, and say if there may be more.

    The games that were theirs alone go too. One who played against another person stays, as a
    name in that person's games.
    """
    cutoff = timezone.now() - GUEST_LIMIT
    recent = Seat.objects.filter(Q(table__idle_since__gte=cutoff) | Q(table__status__in=LIVE))
    idle = User.objects.filter(is_guest=True, is_active=True, date_joined__lt=cutoff).exclude(
        Exists(recent.filter(player=OuterRef("pk")))
    )
    for guest in (batch := list(idle[:EXPIRY_BATCH])):
        try:
            _expire(guest)
        except IntegrityError:
            # The rows of an app that has been taken out of the settings still name them.
            idle.filter(username=guest.username).update(is_active=False)
    return len(batch) == EXPIRY_BATCH


def clear_sessions() -> None:
    import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()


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
        User.objects.filter(pk=guest.pk).update(is_active=False)


def _hand_over(table: Table, seat: Seat, player: User) -> None:
    if table.host_id == seat.player_id:
        table.host = player
    if table.seat_of(player.pk) is None:
        seat.player = player
        commit(table, seat)
    # From here on, the account has a seat at this table too, and nobody may hold two.
    elif table.status == Status.WAITING:
        remove_seat(table, seat)
        commit(table, *table.occupants)
    elif table.is_live and seat.forfeited_at is None:
        forfeit(table, seat)
