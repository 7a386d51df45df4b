"""The home page, which is the lobby, and the rules."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.presence import member_name
from games.presenters.lobby import bot_choices, lobby_regions
from games.selectors.lobby import lobby, own_lobby


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    get_token(request)
    regions = lobby_regions(
        lobby(),
        own_lobby(player),
        viewer=member_name(player.pk if player else None, request.META["CSRF_COOKIE"]),
    )
    return render(request, "games/home.html", {"regions": regions, "bots": bot_choices()})


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html")
