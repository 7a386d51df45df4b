"""This app's part of becoming an account, of a data download, and of deleting an account."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q

from accounts.models import Appeal, Block, User
from accounts.names import DELETED_PREFIX, release_name


def adopt(guest: User, player: User) -> None:
    """Give an account a guest's blocks, both ways, and their sanctions."""
    for block in Block.objects.filter(Q(blocker=guest) | Q(blocked=guest)):
        one, other = (
            player.pk if pk == guest.pk else pk for pk in (block.blocker_id, block.blocked_id)
        )
        if one != other:
            Block.objects.get_or_create(blocker_id=one, blocked_id=other)
        block.delete()
    # Only a superuser may sanction staff, who might just be logging in at a borrowed screen.
    if not (player.is_staff or player.is_superuser):
        guest.sanctions.update(player=player)


def export(player: User) -> dict[str, Any]:
    appeals = Appeal.objects.filter(sanction__player=player)
    return {
        "account": {
            "name": player.username,
            "email": player.email,
            "joined": player.date_joined,
            "last_login": player.last_login,
        },
        "email_addresses": list(
            EmailAddress.objects.filter(user=player).values("email", "verified")
        ),
        "blocked": list(player.blocks.values_list("blocked__username", flat=True)),
        "sanctions": list(
            player.sanctions.values(
                "measure", "reason", "facts", "created_at", "until", "lifted_at"
            )
        ),
        "appeals": list(appeals.values("text", "created_at", "granted", "answer")),
    }


def erase(player: User) -> None:
    """Close an account, and take its names, addresses and words out of this app and the admin."""
    release_name(player)
    player.former_names.update(owner=None)
    addresses = EmailAddress.objects.filter(user=player)
    erased = f"{DELETED_PREFIX}{player.pk}"
    logged = Q(content_type=ContentType.objects.get_for_model(User), object_id=str(player.pk))
    logged |= Q(object_repr__in=addresses.values("email"))
    LogEntry.objects.filter(logged).update(object_repr=erased)
    addresses.delete()

    player.username, player.email, player.last_login = erased, "", None
    player.is_active = player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()
    player.groups.clear()
    player.user_permissions.clear()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    Appeal.objects.filter(sanction__player=player).delete()
    for sanction in player.sanctions.all():
        sanction.facts = {k: v for k, v in sanction.facts.items() if k not in {"name", "message"}}
        sanction.save(update_fields=("facts",))
