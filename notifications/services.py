"""Telling a player something, and their reading it."""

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
"""Nothing is sent sooner, and a page that shows the table reads the notification well before."""
TURN_MAIL_PAUSE = timedelta(minutes=1)


@transaction.atomic
def notify(
    player_id: int, kind: Kind, link: str, *, about: User | None = None, **facts: object
) -> None:
    """Store a notification, with its mail and pushes, so that a crash loses neither."""
    if kind == Kind.YOUR_TURN:
        # Or else one game's turns would fill the inbox.
        Notification.objects.filter(player=player_id, kind=kind, link=link).delete()
    told = Notification.objects.create(
        player_id=player_id, kind=kind, link=link, about=about, facts=facts
    )
    if kind in TOPIC_OF:
        _queue_deliveries(told)
    refresh_header(player_id)


def _queue_deliveries(told: Notification) -> None:
    """Queue a notification's pushes and mail. Each job checks that it is still wanted."""
    due_at = told.created_at + GRACE
    if settings.PUSH_ENABLED:
        for browser in Subscription.objects.filter(player=told.player_id):
            queue_job(Channel.PUSH, due_at=due_at, notification=told.pk, subscription=browser.pk)
    if told.kind == Kind.YOUR_TURN:
        due_at += TURN_MAIL_PAUSE * settings.MATADOR_PACE
    if settings.MAIL_ENABLED:
        queue_job(Channel.MAIL, due_at=due_at, notification=told.pk)


def unread(player: User) -> QuerySet[Notification]:
    """A player's unread notifications, the newest first."""
    return player.notifications.filter(read_at=None).select_related("about").order_by("-pk")


def mark_read(player_id: int, **which: object) -> None:
    found = Notification.objects.filter(player=player_id, read_at=None, **which)
    # Asked first, so that merely opening a page takes no write lock.
    if found.exists():
        found.update(read_at=timezone.now())
        refresh_header(player_id)


def withdraw(player_ids: Collection[int], link: str, kinds: Iterable[Kind]) -> None:
    """Mark as read what no longer holds. It stays in the inbox, but is no longer sent."""
    found = Notification.objects.filter(
        player__in=player_ids, read_at=None, link=link, kind__in=kinds
    )
    for player_id, number in found.values_list("player", "pk"):
        mark_read(player_id, pk=number)


def reword(player_ids: Collection[int], link: str, kinds: Iterable[Kind], kind: Kind) -> None:
    """Change the kind of notifications whose words are no longer true."""
    Notification.objects.filter(player__in=player_ids, link=link, kind__in=kinds).update(kind=kind)


def muted_topics(player_id: int) -> dict[str, list[str]]:
    found = Subscriber.objects.filter(player=player_id).first()
    return {channel: [] for channel in Channel} | (found.muted if found else {})


def choose_topics(*, player_id: int, channel: Channel, topics: Collection[str]) -> None:
    """Have just these topics sent by a channel."""
    muted = muted_topics(player_id) | {channel: [t for t in Topic.values if t not in topics]}
    Subscriber.objects.update_or_create(player_id=player_id, defaults={"muted": muted})


def remove_old_notifications() -> bool:
    """Remove some that are old, and say if there may be more."""
    cutoff = timezone.now() - KEPT_FOR
    old = Notification.objects.filter(created_at__lt=cutoff).values("pk")[:REMOVED_AT_ONCE]
    return Notification.objects.filter(pk__in=old).delete()[0] >= REMOVED_AT_ONCE


def adopt(guest: User, player: User) -> None:
    guest.notifications.update(player=player)
    Notification.objects.filter(about=guest).update(about=player)


def export(player: User) -> dict[str, Any]:
    told = player.notifications.values("kind", "about__username", "facts", "link", "created_at")
    return {
        "notifications": list(told),
        "muted_notifications": muted_topics(player.pk),
        "push_subscriptions": list(player.subscriptions.values("endpoint", "created_at")),
    }


def erase(player: User) -> None:
    player.notifications.all().delete()
    player.subscriptions.all().delete()
    Subscriber.objects.filter(player=player).delete()
