from typing import Any

from django.http import HttpRequest

from accounts.guests import current_player
from games.presenters.lobby import seek_regions
from games.selectors.conduct import conduct_notice
from games.selectors.summons import summons_for


def banners(request: HttpRequest) -> dict[str, Any]:
    """What follows a player from page to page. Callables, so that only their use costs a query."""

    def seek_bar() -> str:
        player, match = current_player(request), request.resolver_match
        at = match.kwargs["code"] if match and match.url_name == "table" else ""
        summons = player and summons_for(player.pk, at=at)
        return seek_regions(summons)["seek"] if summons else ""

    def notice() -> str:
        return conduct_notice(request.user) if request.user.is_authenticated else ""

    return {"seek_bar": seek_bar, "conduct_notice": notice}
