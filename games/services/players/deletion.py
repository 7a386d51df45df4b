"""Deleting an account. Its seats and ratings stay, unnamed, so that others' games are whole."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q

from accounts.models import Appeal, Block, User
from accounts.names import DELETED_PREFIX
from accounts.sockets import cut_sockets
from games import hooks
from games.models import Conduct
from games.services.players.withdrawal import withdraw


@transaction.atomic
def delete_account(*, player: User) -> None:
    player.username, player.email, player.last_login = f"{DELETED_PREFIX}{player.pk}", "", None
    player.is_active = player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()
    player.groups.clear()
    player.user_permissions.clear()
    withdraw(player)

    EmailAddress.objects.filter(user=player).delete()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    Conduct.objects.filter(player=player).delete()
    player.messages.all().delete()
    Appeal.objects.filter(sanction__player=player).delete()
    player.sanctions.update(facts={})
    for hook in hooks.account_deleted:
        hook(player)
    cut_sockets(player.pk)
