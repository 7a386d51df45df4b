"""The home page, which is the lobby, and the rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.login.guests import current_player
from games import hooks
from games.forms.duels import DuelForm, SeekForm
from games.forms.rules import RulesForm
from games.presenters.lobby import online_region, people_region, tables_region
from games.presenters.profile import game_rows
from games.presenters.rules_page import RulesPage
from games.selectors.dashboard import dashboard_of
from games.selectors.duels import offered_duel
from games.selectors.lobby import lobby, own_lobby
from games.selectors.people import known_players
from realtime.presence import SITE, member_name, presence


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    get_token(request)
    online = presence.members(SITE)
    front, viewer = (
        lobby(online),
        member_name(player.pk if player else None, request.META["CSRF_COOKIE"]),
    )
    regions = online_region(online, front.seekers, viewer=viewer) | tables_region(
        front, own_lobby(player)
    )
    regions |= people_region(known_players(player).now(online, front.playing))
    cards = [card for make in hooks.home_cards if (card := make(request))]
    context: dict[str, object] = {
        "regions": regions,
        "cards": cards,
        "play": DuelForm(offered_duel(player)),
        "seek": SeekForm(initial=player.last_choices if player else None),
    }
    if request.user.is_authenticated:
        own = dashboard_of(request.user)
        context |= {"own": own, "last_game": own.last_seat and game_rows([own.last_seat])[0]}
    return render(request, "games/home.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """The rules of the book that the address names, with any options that it changes."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        raise Http404
    return render(
        request, "games/rules.html", {"manual": RulesPage(form.take_rules(form.cleaned_data))}
    )
