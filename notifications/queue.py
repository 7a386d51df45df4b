"""Sending what is queued: one at a time by each channel, with no database connection held."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import timedelta
from threading import Thread

from channels.db import database_sync_to_async
from django import db
from django.conf import settings
from django.utils import timezone, translation

from notifications import mail, push
from notifications.errors import DeliveryError, GoneError
from notifications.kinds import TOPIC_OF, Kind
from notifications.models import Channel, Delivery, Notification, Subscription
from notifications.services import muted_topics
from realtime.retries import back_off

CLAIM = timedelta(minutes=1)
"""How long a delivery is left to the process that took it. After a kill, it is then repeated."""
RENEW_EVERY = CLAIM / 3
MOST_FAILURES = 20
RUN_OF_TURNS = timedelta(hours=12)
"""While a turn that was mailed is unread, later turns bring no more mail for so long."""

logger = logging.getLogger(__name__)

Send = Callable[[], None]


async def send_mail() -> bool:
    return settings.MAIL_ENABLED and await _send_next(Channel.MAIL)


async def send_pushes() -> bool:
    return settings.PUSH_ENABLED and await _send_next(Channel.PUSH)


async def _send_next(channel: Channel) -> bool:
    """Deal with the delivery that has been due the longest, and say if there may be more."""
    if (delivery := await database_sync_to_async(_claim)(channel)) is None:
        return False
    try:
        if send := await database_sync_to_async(_prepare)(delivery):
            await _keeping_the_claim(delivery, send)
    except GoneError as error:
        logger.warning("A push subscription has ended: %s", error)
        await Subscription.objects.filter(pk=delivery.subscription_id or 0).adelete()
    except Exception as error:
        is_known = isinstance(error, DeliveryError)
        failure = error if isinstance(error, DeliveryError) else DeliveryError(type(error).__name__)
        logger.warning("Could not send a %s: %s", channel, failure, exc_info=not is_known)
        await database_sync_to_async(_put_off)(delivery, failure)
    else:
        await database_sync_to_async(delivery.delete)()
    return True


async def _keeping_the_claim(delivery: Delivery, send: Send) -> None:
    """Send, and renew the claim meanwhile. A daemon thread lets the server stop in mid-send."""
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            send()
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)

    sent = asyncio.wrap_future(outcome)
    Thread(target=run, daemon=True).start()
    while not (await asyncio.wait([sent], timeout=RENEW_EVERY.total_seconds()))[0]:
        with suppress(db.Error):
            await Delivery.objects.filter(pk=delivery.pk).aupdate(due_at=timezone.now() + CLAIM)
    sent.result()


def _claim(channel: Channel) -> Delivery | None:
    now = timezone.now()
    due = Delivery.objects.filter(channel=channel, due_at__lte=now)
    # Read together, since a later turn's notification may delete this one at any moment.
    first = due.select_related("notification", "subscription").order_by("due_at").first()
    return first if first and due.filter(pk=first.pk).update(due_at=now + CLAIM) else None


def _prepare(delivery: Delivery) -> Send | None:
    """The sending, with all that it needs read already, or None if it is no longer wanted."""
    told = delivery.notification
    if told is None:
        return mail.of_fields(delivery)
    if told.read_at or TOPIC_OF[told.kind] in muted_topics(told.player_id)[delivery.channel]:
        return None
    with translation.override(told.player.language or told.player.browser_language):
        if delivery.subscription:
            return push.of_notification(told, delivery.subscription)
        return mail.of_notification(told, delivery) if _starts_a_run(told) else None


def _starts_a_run(told: Notification) -> bool:
    """Note that this is being mailed, unless it is a turn and the last turn's mail still stands."""
    now, theirs = timezone.now(), Notification.objects.filter(player=told.player_id)
    standing = theirs.filter(kind=Kind.YOUR_TURN, read_at=None, mailed_at__gt=now - RUN_OF_TURNS)
    if told.kind == Kind.YOUR_TURN and standing.exclude(pk=told.pk).exists():
        return False
    return bool(theirs.filter(pk=told.pk).update(mailed_at=now))


def _put_off(delivery: Delivery, error: DeliveryError) -> None:
    failures = delivery.failures + 1
    due_at = timezone.now() + max(back_off(failures), error.wait)
    is_over = error.is_final or failures >= MOST_FAILURES
    Delivery.objects.filter(pk=delivery.pk).update(
        failures=failures,
        error=str(error),
        **{"due_at": None, "mail": None} if is_over else {"due_at": due_at},
    )
