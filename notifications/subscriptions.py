"""Which browsers get pushes."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import User
from notifications.models import Subscription

BROWSERS = 10
ASKED = "asked_for_pushes"


def subscription_of(session: SessionBase) -> QuerySet[Subscription]:
    return Subscription.objects.filter(session=session.session_key or "")


@transaction.atomic
def subscribe(*, player: User, session: SessionBase, endpoint: str, **keys: str) -> None:
    """Subscribe this browser to a player's pushes, replacing any subscription that it had."""
    (subscription_of(session) | Subscription.objects.filter(endpoint=endpoint)).delete()
    player.subscriptions.create(session_id=session.session_key or "", endpoint=endpoint, keys=keys)
    session[ASKED] = True
    oldest = player.subscriptions.order_by("-pk").values_list("pk", flat=True)[BROWSERS:]
    player.subscriptions.filter(pk__in=list(oldest)).delete()


def unsubscribe(session: SessionBase) -> None:
    session.pop(ASKED, None)
    subscription_of(session).delete()


def is_wanted(session: SessionBase) -> bool:
    """Whether this browser's player has asked for pushes, even if its subscription has ended."""
    return ASKED in session or subscription_of(session).exists()


@receiver([password_changed, password_reset])
def end_with_the_password(user: User, **kwargs: Any) -> None:
    """Stop all pushes on a password change. The logged-out sessions' rows would keep them going."""
    user.subscriptions.all().delete()
