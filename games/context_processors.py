from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils.encoding import escape_uri_path

from accounts.guests import current_player
from games.presenters.regions import call_regions
from games.selectors.calls import calls_for
from games.selectors.conduct import conduct_notice
from notifications.services import mark_read


def banners(request: HttpRequest) -> dict[str, Any]:
    """What follows a player from page to page. Callables, so that only their use costs a query."""

    @cache
    def header() -> dict[str, Any] | None:
        if (player := current_player(request)) is None:
            return None
        # Showing a page reads the notifications that lead to it.
        mark_read(player.pk, link=escape_uri_path(request.path))
        match = request.resolver_match
        calls = calls_for(
            player, at=match.kwargs["code"] if match and match.url_name == "table" else ""
        )
        return {"turns": calls.turns, **call_regions(calls)}

    def notice() -> str:
        return conduct_notice(request.user) if request.user.is_authenticated else ""

    return {"header": header, "conduct_notice": notice}
