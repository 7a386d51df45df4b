"""Mailing errors to the host."""

import logging
import time
from threading import Thread

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

QUIET_SECONDS = 600
SUBJECT_LENGTH = 120


class Handler(logging.Handler):
    """Mails an error as the log has it, and then none for a while.

    Django's own handler adds the request's cookies and form, and holds the request up meanwhile.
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
    """Send at once. The queue is in the database, which may be what has failed."""
    try:
        get_connection(settings.SENDING_EMAIL_BACKEND).send_messages([message])
    except OSError as error:
        logging.getLogger(__name__).warning("Could not mail an error: %s", type(error).__name__)
