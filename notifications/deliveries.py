"""The jobs that send mail and pushes. No database connection is held while one is sent."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime, timedelta
from threading import Thread

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone, translation

from notifications import mail, push
from notifications.kinds import TOPIC_OF, Kind
from notifications.models import Channel, Notification, Subscription
from notifications.services import KEPT_FOR, muted_topics
from realtime.jobs import JobKind
from realtime.models import Job
from realtime.retries import LONGEST_BACK_OFF

MOST_FAILURES = 20
TURN_MAIL_QUIET_PERIOD = timedelta(hours=12)
"""How long an unread "your turn" notification that was mailed holds back mail about other turns."""

logger = logging.getLogger(__name__)

Send = Callable[[], None]


async def deliver(job: Job) -> datetime | None:
    """Send a job's mail or push, unless it is no longer wanted."""
    if job.created_at < timezone.now() - KEPT_FOR:
        return None
    if not (settings.MAIL_ENABLED if job.kind == Channel.MAIL else settings.PUSH_ENABLED):
        # The host has turned this channel off since the job was queued, and may turn it on again.
        return timezone.now() + LONGEST_BACK_OFF
    try:
        if send := await database_sync_to_async(_prepare)(job):
            await _on_a_daemon_thread(send)
    except push.GoneError as error:
        logger.warning("A push subscription has ended: %s", error)
        await Subscription.objects.filter(pk=job.data["subscription"]).adelete()
    return None


MAIL_JOBS = JobKind(Channel.MAIL, Channel.MAIL.label, deliver, MOST_FAILURES)
PUSH_JOBS = JobKind(Channel.PUSH, Channel.PUSH.label, deliver, MOST_FAILURES)


async def _on_a_daemon_thread(send: Send) -> None:
    """Like `asyncio.to_thread`, but a slow mail server cannot keep our server from stopping."""
    outcome: Future[None] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            send()
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)

    Thread(target=run, daemon=True).start()
    await asyncio.wrap_future(outcome)


def _prepare(job: Job) -> Send | None:
    """A function that sends the job's message without any query, or None if it is not wanted."""
    if "mail" in job.data:
        return mail.sender_for_queued_mail(job)
    notification = Notification.objects.filter(pk=job.data["notification"], read_at=None).first()
    if (
        notification is None
        or TOPIC_OF[notification.kind] in muted_topics(notification.player_id)[job.kind]
    ):
        return None
    with translation.override(notification.player.language or notification.player.browser_language):
        if job.kind == Channel.MAIL:
            return (
                mail.sender_for_notification(notification, job)
                if _mark_mailed(notification)
                else None
            )
        browser = Subscription.objects.filter(pk=job.data["subscription"]).first()
        return push.sender_for_notification(notification, browser) if browser else None


def _mark_mailed(notification: Notification) -> bool:
    """Mark a notification as mailed. False if it is gone, or an earlier turn's mail covers it."""
    now, inbox = timezone.now(), Notification.objects.filter(player=notification.player_id)
    mailed = inbox.filter(
        kind=Kind.YOUR_TURN, read_at=None, mailed_at__gt=now - TURN_MAIL_QUIET_PERIOD
    )
    if notification.kind == Kind.YOUR_TURN and mailed.exclude(pk=notification.pk).exists():
        return False
    return bool(inbox.filter(pk=notification.pk).update(mailed_at=now))
