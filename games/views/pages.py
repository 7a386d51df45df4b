"""The home page, which is the lobby, and the rules."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games import hooks
from games.presenters.lobby import bot_choices, lobby_regions
from games.selectors.lobby import lobby, own_lobby
from realtime.presence import member_name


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
    cards = [card for make in hooks.home_cards if (card := make(request))]
    context = {"regions": regions, "bots": bot_choices(), "cards": cards}
    return render(request, "games/home.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html")
