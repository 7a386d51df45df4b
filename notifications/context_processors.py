from typing import Any

from django.http import HttpRequest

from accounts.guests import current_player
from notifications.models import Notification
from notifications.services import unread


def newest(request: HttpRequest) -> dict[str, Any]:
    def notification() -> Notification | None:
        player = current_player(request)
        return unread(player).first() if player else None

    return {"notification": notification}
