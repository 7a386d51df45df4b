"""Error responses for requests that are refused before they reach Django."""

import json
from collections.abc import Mapping
from typing import Any

from django.db.models import TextChoices
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from realtime.locale import language_in


class Reason(TextChoices):
    BUSY = "busy", _("The site is very busy. Please try again in %(seconds)s seconds.")
    TOO_LARGE = "too_large", _("That is too large. The limit here is %(size)s KB.")
    TOO_SLOW = "too_slow", _("The request took too long to arrive.")


def refusal_body(
    reason: Reason, *, path: str, headers: Mapping[bytes, bytes], **details: Any
) -> tuple[bytes, bytes]:
    """A refusal's content type and translated body: JSON for an API path, otherwise plain text."""
    with translation.override(language_in(headers)):
        message = str(reason.label) % details
    if path.startswith("/api/"):
        return b"application/json", json.dumps({"code": reason.value, "message": message}).encode()
    return b"text/plain; charset=utf-8", f"{message}\n".encode()
