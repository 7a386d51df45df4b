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
from notifications.services import muted_topics
from realtime.jobs import JobKind
from realtime.models import Job
from realtime.retries import LONGEST_BACK_OFF

MOST_FAILURES = 20
RUN_OF_TURNS = timedelta(hours=12)
"""While a turn that was mailed is unread, later turns bring no more mail for so long."""

logger = logging.getLogger(__name__)

Send = Callable[[], None]


async def deliver(job: Job) -> datetime | None:
    """Send a job's mail or push, unless it is no longer wanted."""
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
    """A function that does the sending and makes no query, or None if nothing is to be sent."""
    if "mail" in job.data:
        return mail.of_fields(job)
    told = Notification.objects.filter(pk=job.data["notification"], read_at=None).first()
    if told is None or TOPIC_OF[told.kind] in muted_topics(told.player_id)[job.kind]:
        return None
    with translation.override(told.player.language or told.player.browser_language):
        if job.kind == Channel.MAIL:
            return mail.of_notification(told, job) if _starts_a_run(told) else None
        browser = Subscription.objects.filter(pk=job.data["subscription"]).first()
        return push.of_notification(told, browser) if browser else None


def _starts_a_run(told: Notification) -> bool:
    """Note that this is being mailed, unless it is a turn and the last turn's mail still stands."""
    now, theirs = timezone.now(), Notification.objects.filter(player=told.player_id)
    standing = theirs.filter(kind=Kind.YOUR_TURN, read_at=None, mailed_at__gt=now - RUN_OF_TURNS)
    if told.kind == Kind.YOUR_TURN and standing.exclude(pk=told.pk).exists():
        return False
    return bool(theirs.filter(pk=told.pk).update(mailed_at=now))
