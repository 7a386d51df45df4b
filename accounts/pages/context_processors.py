from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.login.guests import current_player, guest_in
from accounts.sanctions.standing import standing_notice

ON_THE_PAGE = ("large_tiles", "coloured_pips", "confirms_moves")


def visitor(request: HttpRequest) -> dict[str, Any]:
    def notice() -> str:
        player = current_player(request)
        return standing_notice(player) if player else ""

    def preferred() -> str:
        """CSS class names for the player's preferences that styles and scripts act on."""
        player = request.user if request.user.is_authenticated else guest
        return " ".join(name.replace("_", "-") for name in ON_THE_PAGE if getattr(player, name, 0))

    guest = SimpleLazyObject(lambda: guest_in(request.session))
    return {
        "preferred": preferred,
        "standing_notice": notice,
        "guest": guest,
        "mail_enabled": settings.MAIL_ENABLED,
    }
