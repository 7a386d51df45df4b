"""Deleting an account. Its seats and ratings stay, nameless, to keep opponents' games complete."""

from django.db import transaction
from django.db.models import CharField, F
from django.db.models.functions import Cast

from accounts import own_data
from accounts.login.sockets import close_sockets
from accounts.models import User
from accounts.refusals import Refusal, RefusedError
from games import hooks
from games.models import Conduct, Seat, Table
from games.services.players.withdrawal import withdraw
from notifications import services as notifications


@transaction.atomic
def delete_account(*, player: User) -> None:
    # Lock the superusers, so that the last two cannot both delete their accounts at once.
    list(User.objects.filter(is_superuser=True).select_for_update().order_by("pk"))
    if player.is_last_superuser:
        raise RefusedError(Refusal.LAST_SUPERUSER)
    # Lock tables before the account, to avoid deadlock: a move holds its table's lock while it
    # writes a notification that refers to this player.
    Table.objects.live().filter(seats__player=player).lock()
    own_data.erase(player)
    withdraw(player)
    # The names typed for games on one device are other people's, so each becomes a seat's number.
    named = Seat.objects.filter(table__host=player).exclude(given_name="")
    named.update(given_name=Cast(F("number") + 1, CharField()))
    Conduct.objects.filter(player=player).delete()
    player.messages.all().delete()
    notifications.erase(player)
    for hook in hooks.account_deleted:
        hook(player)
    close_sockets(player.pk)
