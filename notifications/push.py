"""Web Push. Its libraries are slow to load, so they are imported inside the functions."""

import json
import math
import time
from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache, partial
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe

from accounts.models import Site
from notifications.kinds import TOPIC_OF, Topic
from notifications.models import Notification, Subscription
from realtime.jobs import JobError
from realtime.retries import LONGEST_BACK_OFF

TIMEOUT_SECONDS = 5
URGENT_WITHIN = timedelta(minutes=15)
TOPIC_LENGTH = 32
TOKEN_SECONDS = 6 * 60 * 60
# A 401 or 403 means that the browser subscribed with another key than the site now has.
ENDED = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
# Microsoft's service throttles with 406.
THROTTLED = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)


class GoneError(Exception):
    """The push service has ended this subscription, or refuses the site's key for it."""


def _key() -> Any:
    from py_vapid import Vapid  # noqa: PLC0415

    return Vapid.from_raw(settings.PUSH_KEY.encode())


def public_key() -> str:
    """The site's key, in the form that a browser subscribes with."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat  # noqa: PLC0415
    from py_vapid.utils import b64urlencode  # noqa: PLC0415

    return str(
        b64urlencode(_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
    )


def sender_for_notification(
    notification: Notification, browser: Subscription
) -> Callable[[], None] | None:
    """A function that pushes a notification to a browser, or None if it is too late to push."""
    left = notification.created_at + notification.lasts - timezone.now()
    if left <= timedelta():
        return None
    address = {"endpoint": browser.endpoint, "keys": browser.keys}
    message = {"title": Site.get().name, "text": str(notification), "link": notification.link}
    # RFC 8030: a push replaces an undelivered one of the same topic. The service can read the
    # topic, so it is hashed.
    topic = salted_hmac("push", notification.link, algorithm="sha256").hexdigest()[:TOPIC_LENGTH]
    headers = {"Urgency": _urgency(notification), "Topic": topic}
    return partial(_send, address, json.dumps(message), headers, math.ceil(left.total_seconds()))


def _urgency(notification: Notification) -> str:
    """The push's Urgency header. A phone that is saving battery delivers only "high" at once."""
    if notification.lasts <= URGENT_WITHIN or TOPIC_OF[notification.kind] == Topic.REMINDERS:
        return "high"
    return "low" if TOPIC_OF[notification.kind] == Topic.RESULTS else "normal"


@lru_cache(64)
def _authorization(service: str, period: int) -> dict[str, str]:
    """The VAPID header for a push service, reused for a whole period, as RFC 8292 and Apple ask."""
    claims = {"sub": settings.SITE_URL, "aud": service, "exp": (period + 2) * TOKEN_SECONDS}
    return dict(_key().sign(claims))


def _send(address: dict[str, Any], message: str, headers: dict[str, str], ttl: int) -> None:
    import requests  # noqa: PLC0415
    from pywebpush import WebPushException, webpush  # noqa: PLC0415

    service = f"https://{urlsplit(address['endpoint']).netloc}"
    headers = headers | _authorization(service, int(time.time()) // TOKEN_SECONDS)
    with requests.Session() as session:
        # Follow no redirects: the endpoint was validated, but a redirect's target was not.
        session.max_redirects = 0
        try:
            webpush(
                address,
                message,
                headers=headers,
                timeout=TIMEOUT_SECONDS,
                ttl=ttl,
                requests_session=session,
            )
        except requests.RequestException as error:
            is_final = isinstance(error, requests.TooManyRedirects)
            raise JobError(type(error).__name__, is_final=is_final) from error
        except WebPushException as error:
            raise _refusal(error.response) from error


def _refusal(response: Any) -> Exception:
    status = response.status_code
    if status in ENDED:
        return GoneError(f"HTTP {status}")
    is_temporary = status in THROTTLED or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    wait = _parse_retry_after(response.headers.get("Retry-After", "").strip())
    return JobError(f"HTTP {status}", is_final=not is_temporary, wait=wait)


def _parse_retry_after(retry_after: str) -> timedelta:
    """Parse a Retry-After header (seconds or a date) as a wait of at most `LONGEST_BACK_OFF`."""
    if retry_after.isdecimal():
        seconds = float(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - time.time()
    return timedelta(seconds=min(max(seconds, 0), LONGEST_BACK_OFF.total_seconds()))
