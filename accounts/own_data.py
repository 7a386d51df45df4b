"""This app's part in merging a guest into an account, exporting user data, and erasing it."""

from datetime import UTC, datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q

from accounts.models import Appeal, Block, Follow, User
from accounts.models.preferences import PREFERENCES
from accounts.models.users import DUPLICATE_MARK
from accounts.people.names import DELETED_PREFIX, release_name
from accounts.spelling import likeness

NO_DATE = datetime(1970, 1, 1, tzinfo=UTC)


def adopt(guest: User, player: User) -> None:
    """Move a guest's blocks, follows and sanctions to an account, and fill in unset preferences."""
    for name in PREFERENCES:
        setattr(player, name, getattr(player, name) or getattr(guest, name))
    player.save(update_fields=PREFERENCES)
    for model, ends in (
        (Block, ("blocker_id", "blocked_id")),
        (Follow, ("follower_id", "followed_id")),
    ):
        of_guest = model.objects.filter(Q((ends[0], guest.pk)) | Q((ends[1], guest.pk)))
        for pair in of_guest.values_list(*ends):
            moved = [player.pk if pk == guest.pk else pk for pk in pair]
            if moved[0] != moved[1]:
                model.objects.get_or_create(defaults=None, **dict(zip(ends, moved, strict=True)))
        of_guest.delete()
    # Staff inherit no sanctions: only a superuser may sanction them, and they may just be logging
    # in on someone else's device.
    if not (player.is_staff or player.is_superuser):
        guest.sanctions.update(player=player)


def export(player: User) -> dict[str, Any]:
    appeals = Appeal.objects.filter(sanction__player=player)
    return {
        "account": {
            "name": player.username,
            "given_name": player.nickname,
            "is_bot": player.is_bot,
            "browser_language": player.browser_language,
            "email": player.email,
            "joined": player.date_joined,
            "last_login": player.last_login,
        },
        "preferences": {name: getattr(player, name) for name in PREFERENCES},
        "email_addresses": list(
            EmailAddress.objects.filter(user=player).values("email", "verified")
        ),
        "tokens": list(player.tokens.values("name", "created_at", "used_at")),
        "blocked": list(player.blocks.values_list("blocked__username", flat=True)),
        "following": list(player.follows.values_list("followed__username", flat=True)),
        "sanctions": list(
            player.sanctions.values(
                "measure", "reason", "facts", "created_at", "until", "lifted_at"
            )
        ),
        "appeals": list(appeals.values("text", "created_at", "granted", "answer")),
    }


def erase(player: User) -> None:
    """Close an account, and remove its personal data from this app and from the admin's log."""
    release_name(player)
    player.former_names.update(owner=None)
    addresses = EmailAddress.objects.filter(user=player)
    erased = f"{DELETED_PREFIX}{player.pk}"
    logged = Q(content_type=ContentType.objects.get_for_model(User), object_id=str(player.pk))
    logged |= Q(object_repr__in=addresses.values("email"))
    LogEntry.objects.filter(logged).update(object_repr=erased)
    addresses.delete()

    player.username, player.email, player.last_login = erased, "", None
    player.date_joined, player.browser_language = NO_DATE, settings.LANGUAGE_CODE
    # The id is added because another user's name may have the same likeness.
    player.likeness = f"{likeness(erased)}{DUPLICATE_MARK}{player.pk}"
    player.is_active = player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    for name, default in PREFERENCES.items():
        setattr(player, name, default())
    player.save()
    player.tokens.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()
    Appeal.objects.filter(sanction__player=player).delete()
    for sanction in player.sanctions.all():
        sanction.facts = {k: v for k, v in sanction.facts.items() if k not in {"name", "message"}}
        sanction.save(update_fields=("facts",))
