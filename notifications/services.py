from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.sockets import tell_sockets
from notifications.models import Kind, Notification

KEPT_FOR = timedelta(days=90)


def notify(
    player_id: int, kind: Kind, link: str, *, about: User | None = None, **facts: object
) -> None:
    Notification.objects.create(player_id=player_id, kind=kind, link=link, about=about, facts=facts)
    tell_sockets(player_id)


def unread(player: User) -> QuerySet[Notification]:
    """A player's unread notifications, the newest first."""
    return player.notifications.filter(read_at=None).select_related("about").order_by("-pk")


def mark_read(player: User, **which: object) -> None:
    found = player.notifications.filter(read_at=None, **which)
    # Asked first, so that merely opening a page takes no write lock.
    if found.exists():
        found.update(read_at=timezone.now())
        tell_sockets(player.pk)


def remove_old_notifications() -> None:
    Notification.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def adopt(guest: User, player: User) -> None:
    guest.notifications.update(player=player)
    Notification.objects.filter(about=guest).update(about=player)


def export(player: User) -> dict[str, Any]:
    return {
        "notifications": list(player.notifications.values("kind", "facts", "link", "created_at"))
    }


def erase(player: User) -> None:
    player.notifications.all().delete()
