"""Web Push. Its libraries are slow to load, so they are imported by the few who need them."""

import json
from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial
from http import HTTPStatus
from typing import Any

from django.conf import settings

from accounts.models import Site
from notifications.errors import DeliveryError, GoneError
from notifications.models import Notification, Subscription
from realtime.retries import LONGEST_BACK_OFF

TIMEOUT_SECONDS = 5
KEPT_BY_THE_SERVICE = timedelta(days=1)


@cache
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


def of_notification(told: Notification, browser: Subscription) -> Callable[[], None]:
    address = {"endpoint": browser.endpoint, "keys": browser.keys}
    message = {"title": Site.get().name, "text": str(told), "link": told.link}
    return partial(_send, address, json.dumps(message))


def _send(address: dict[str, Any], message: str) -> None:
    import requests  # noqa: PLC0415
    from pywebpush import WebPushException, webpush  # noqa: PLC0415

    with requests.Session() as session:
        # The address was checked, and wherever it redirects to was not.
        session.max_redirects = 0
        try:
            webpush(
                address,
                message,
                vapid_private_key=_key(),
                vapid_claims={"sub": settings.SITE_URL},
                timeout=TIMEOUT_SECONDS,
                ttl=int(KEPT_BY_THE_SERVICE.total_seconds()),
                requests_session=session,
            )
        except requests.RequestException as error:
            is_final = isinstance(error, requests.TooManyRedirects)
            raise DeliveryError(type(error).__name__, is_final=is_final) from error
        except WebPushException as error:
            raise _refusal(error.response) from error


def _refusal(response: Any) -> DeliveryError:
    status, wait = response.status_code, response.headers.get("Retry-After", "")
    if status in {HTTPStatus.NOT_FOUND, HTTPStatus.GONE}:
        return GoneError(f"HTTP {status}")
    seconds = min(int(wait), LONGEST_BACK_OFF.total_seconds()) if wait.isdecimal() else 0
    may_pass = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return DeliveryError(f"HTTP {status}", is_final=not may_pass, wait=timedelta(seconds=seconds))
