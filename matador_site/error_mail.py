"""Mailing errors to the host."""

import logging
import time
from threading import Thread

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

QUIET_SECONDS = 600
SUBJECT_LENGTH = 120


class Handler(logging.Handler):
    """Mails a logged error to the host, and then mails no more for `QUIET_SECONDS`.

    Django's own handler would include the request's cookies and form, and block while sending.
    """

    _quiet_until = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            what = " ".join(record.getMessage().split())[:SUBJECT_LENGTH]
            subject = f"[{settings.SITE_URL}] {what}"
            message = EmailMessage(subject, self.format(record), to=[settings.ERROR_EMAIL])
            Thread(target=_send, args=[message], daemon=True).start()


def _send(message: EmailMessage) -> None:
    """Send directly, since the mail queue is in the database, which may be what has failed."""
    try:
        get_connection(settings.SENDING_EMAIL_BACKEND).send_messages([message])
    except OSError as error:
        logging.getLogger(__name__).warning("Could not mail an error: %s", type(error).__name__)
