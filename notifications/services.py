"""Creating notifications, marking them as read, and choosing which are mailed or pushed."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.login.sockets import refresh_header
from accounts.models import User
from notifications.kinds import TOPIC_OF, Kind, Topic
from notifications.models import Channel, Notification, Subscriber, Subscription
from realtime.jobs import queue_job

KEPT_FOR = timedelta(days=90)
REMOVED_AT_ONCE = 500
GRACE = timedelta(seconds=2)
"""The delay before mail or a push, which gives an open table's page time to mark it as read."""
TURN_MAIL_PAUSE = timedelta(minutes=1)


@transaction.atomic
def notify(
    player_id: int, kind: Kind, link: str, *, about: User | None = None, **facts: object
) -> None:
    """Store a notification and queue its mail and pushes, in one transaction, so none is lost."""
    if kind == Kind.YOUR_TURN:
        # Keep only the latest for each game, or one game's turns would fill the inbox.
        Notification.objects.filter(player=player_id, kind=kind, link=link).delete()
    notification = Notification.objects.create(
        player_id=player_id, kind=kind, link=link, about=about, facts=facts
    )
    if kind in TOPIC_OF:
        _queue_deliveries(notification)
    refresh_header(player_id)


def _queue_deliveries(notification: Notification) -> None:
    """Queue a notification's pushes and mail. Each job checks that it is still wanted."""
    due_at = notification.created_at + GRACE
    if settings.PUSH_ENABLED:
        for browser in Subscription.objects.filter(player=notification.player_id):
            queue_job(
                Channel.PUSH, due_at=due_at, notification=notification.pk, subscription=browser.pk
            )
    if notification.kind == Kind.YOUR_TURN:
        due_at += TURN_MAIL_PAUSE * settings.MATADOR_PACE
    if settings.MAIL_ENABLED:
        queue_job(Channel.MAIL, due_at=due_at, notification=notification.pk)


def unread(player: User) -> QuerySet[Notification]:
    """A player's unread notifications, the newest first."""
    return player.notifications.filter(read_at=None).select_related("about").order_by("-pk")


def mark_read(player_id: int, **which: object) -> None:
    found = Notification.objects.filter(player=player_id, read_at=None, **which)
    # Check before updating, so that merely opening a page takes no write lock.
    if found.exists():
        found.update(read_at=timezone.now())
        refresh_header(player_id)


def withdraw(player_ids: Collection[int], link: str, kinds: Iterable[Kind]) -> None:
    """Mark out-of-date notifications as read. They stay in the inbox, but are not sent."""
    found = Notification.objects.filter(
        player__in=player_ids, read_at=None, link=link, kind__in=kinds
    )
    for player_id, number in found.values_list("player", "pk"):
        mark_read(player_id, pk=number)


def reword(player_ids: Collection[int], link: str, kinds: Iterable[Kind], kind: Kind) -> None:
    """Change matching notifications from any of `kinds` to `kind`, as their text is out of date."""
    Notification.objects.filter(player__in=player_ids, link=link, kind__in=kinds).update(kind=kind)


def muted_topics(player_id: int) -> dict[str, list[str]]:
    found = Subscriber.objects.filter(player=player_id).first()
    return {channel: [] for channel in Channel} | (found.muted if found else {})


def choose_topics(*, player_id: int, channel: Channel, topics: Collection[str]) -> None:
    """Set the topics that a player gets by this channel, and mute all the others."""
    muted = muted_topics(player_id) | {channel: [t for t in Topic.values if t not in topics]}
    Subscriber.objects.update_or_create(player_id=player_id, defaults={"muted": muted})


def remove_old_notifications() -> bool:
    """Delete one batch of old notifications. Returns whether there may be more."""
    cutoff = timezone.now() - KEPT_FOR
    old = Notification.objects.filter(created_at__lt=cutoff).values("pk")[:REMOVED_AT_ONCE]
    return Notification.objects.filter(pk__in=old).delete()[0] >= REMOVED_AT_ONCE


def adopt(guest: User, player: User) -> None:
    guest.notifications.update(player=player)
    Notification.objects.filter(about=guest).update(about=player)


def export(player: User) -> dict[str, Any]:
    rows = player.notifications.values("kind", "about__username", "facts", "link", "created_at")
    return {
        "notifications": list(rows),
        "muted_notifications": muted_topics(player.pk),
        "push_subscriptions": list(player.subscriptions.values("endpoint", "created_at")),
    }


def erase(player: User) -> None:
    player.notifications.all().delete()
    player.subscriptions.all().delete()
    Subscriber.objects.filter(player=player).delete()
