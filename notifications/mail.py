"""Sending mail. Django's mail backend only queues it, and a background job does the sending."""

import smtplib
from collections.abc import Callable, Sequence
from email.utils import format_datetime, parseaddr
from functools import partial

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode

from accounts.login.identity import with_confirmed_address
from notifications.models import Channel, Notification
from realtime.jobs import JobError, queue_job
from realtime.models import Job

PERMANENT = 500

unsubscribing = signing.Signer(salt="unsubscribe", sep=".")


class QueueBackend(BaseEmailBackend):
    """Queues plain-text mail, which is all that the site writes."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            fields = {name: str(getattr(message, name)) for name in ("subject", "body")}
            queue_job(Channel.MAIL, mail=fields | {"to": message.to})
        return len(email_messages)


def sender_for_queued_mail(job: Job) -> Callable[[], None]:
    return partial(_send, EmailMessage(**job.data["mail"], headers=_stable_headers(job)))


def sender_for_notification(notification: Notification, job: Job) -> Callable[[], None] | None:
    """A function that mails a notification, or None if its player has no confirmed address."""
    player, site = notification.player, settings.SITE_URL
    if player not in with_confirmed_address(player.email):
        return None
    stop = site + reverse("unsubscribe", args=[unsubscribing.sign(str(player.pk))])
    body = render_to_string(
        "notifications/mail.txt", {"notification": notification, "site": site, "stop": stop}
    )
    headers = _stable_headers(job) | {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = get_adapter().format_email_subject(str(notification))
    return partial(_send, EmailMessage(subject, body, to=[player.email], headers=headers))


def _stable_headers(job: Job) -> dict[str, str]:
    """Message-ID and Date headers that are the same on a retry, so mailboxes spot duplicates."""
    name = salted_hmac("mail", f"{job.pk} {job.created_at}", algorithm="sha256")
    domain = punycode(parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2])
    return {
        "Message-ID": f"<{name.hexdigest()[:32]}@{domain}>",
        "Date": format_datetime(job.created_at),
    }


def _send(message: EmailMessage) -> None:
    try:
        get_connection(settings.SENDING_EMAIL_BACKEND).send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        code = max(code for code, _ in error.recipients.values())
        raise JobError(f"Recipient refused ({code})", is_final=code >= PERMANENT) from error
    except (smtplib.SMTPSenderRefused, smtplib.SMTPDataError) as error:
        what = "Message" if isinstance(error, smtplib.SMTPDataError) else "Sender"
        code = error.smtp_code
        raise JobError(f"{what} refused ({code})", is_final=code >= PERMANENT) from error
    except OSError as error:
        why = f"{type(error).__name__} {getattr(error, 'smtp_code', '')}"
        raise JobError(why.strip()) from error
