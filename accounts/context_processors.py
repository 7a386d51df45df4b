from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.guests import guest_in


def visitor(request: HttpRequest) -> dict[str, Any]:
    return {
        "guest": SimpleLazyObject(lambda: guest_in(request.session)),
        "mail_enabled": settings.MAIL_ENABLED,
    }
