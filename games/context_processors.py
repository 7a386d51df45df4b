from typing import Any

from django.http import HttpRequest

from games.presenters.lobby import seek_regions
from games.selectors.conduct import conduct_notice
from games.selectors.lobby import seek_status


def banners(request: HttpRequest) -> dict[str, Any]:
    """What follows a player from page to page. Callables, so that only their use costs a query."""
    user = request.user
    if not user.is_authenticated:
        return {}

    def seek_bar() -> str:
        status = seek_status(user.pk)
        return seek_regions(status)["seek"] if status else ""

    return {"seek_bar": seek_bar, "conduct_notice": lambda: conduct_notice(user)}
