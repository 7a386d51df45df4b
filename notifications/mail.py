"""Mail. Django's own goes into the queue, and only the queue speaks to the mail server."""

import smtplib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.logins import with_confirmed_address
from notifications.errors import DeliveryError
from notifications.models import Channel, Delivery, Notification
from realtime import news

PERMANENT = 500

unsubscribing = signing.Signer(salt="unsubscribe", sep=".")


class QueueBackend(BaseEmailBackend):
    """Queues plain-text mail, which is all that the site writes."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            fields = {name: str(getattr(message, name)) for name in ("subject", "body")}
            Delivery.objects.create(channel=Channel.MAIL, mail=fields | {"to": message.to})
        news.stir()
        return len(email_messages)


def of_fields(fields: Any) -> Callable[[], None]:
    return partial(_send, EmailMessage(**fields))


def of_notification(told: Notification) -> Callable[[], None] | None:
    """The sending of a notification, if its player has a confirmed address."""
    player, site = told.player, settings.SITE_URL
    if player not in with_confirmed_address(player.email):
        return None
    stop = site + reverse("unsubscribe", args=[unsubscribing.sign(str(player.pk))])
    body = render_to_string("notifications/mail.txt", {"told": told, "site": site, "stop": stop})
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = get_adapter().format_email_subject(str(told))
    return partial(_send, EmailMessage(subject, body, to=[player.email], headers=headers))


def _send(message: EmailMessage) -> None:
    try:
        get_connection(settings.SENDING_EMAIL_BACKEND).send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        code = max(code for code, _ in error.recipients.values())
        raise DeliveryError(f"Recipient refused ({code})", is_final=code >= PERMANENT) from error
    except OSError as error:
        why = f"{type(error).__name__} {getattr(error, 'smtp_code', '')}"
        raise DeliveryError(why.strip()) from error
