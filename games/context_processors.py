from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.login.guests import current_player
from games.presenters.regions import header_regions
from games.selectors.conduct import conduct_notice
from games.selectors.header import header_for


def banners(request: HttpRequest) -> dict[str, Any]:
    """The header and conduct notice for every page. Each is queried only if a template uses it."""

    def drawn_header() -> dict[str, Any] | None:
        if (player := current_player(request)) is None:
            return None
        match = request.resolver_match
        header = header_for(
            player, at=match.kwargs["code"] if match and match.url_name == "table" else ""
        )
        return {"turns": header.turns, **header_regions(header)}

    def notice() -> str:
        return conduct_notice(request.user) if request.user.is_authenticated else ""

    return {"header": SimpleLazyObject(drawn_header), "conduct_notice": notice}
