from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.guests import current_player, guest_in
from accounts.standing import standing_notice


def visitor(request: HttpRequest) -> dict[str, Any]:
    def notice() -> str:
        player = current_player(request)
        return standing_notice(player) if player else ""

    return {
        "standing_notice": notice,
        "guest": SimpleLazyObject(lambda: guest_in(request.session)),
        "mail_enabled": settings.MAIL_ENABLED,
    }
