"""Finding players, a player's page, and following or blocking them."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.login.guests import current_player
from accounts.models import User
from accounts.pages.htmx import is_htmx, render_page_or_part
from accounts.pages.links import page_before
from accounts.pages.paging import page_of
from accounts.people import following
from accounts.refusals import RefusedError
from games import hooks
from games.forms.browsing import HistoryForm, SearchForm
from games.models.rooms import LOBBY, seats_topic
from games.presenters.profile import accuracy_card, game_rows, ladder, pool_cards
from games.selectors import history, people, profile
from games.services.players import blocking
from realtime import stamps
from realtime.presence import SITE, presence

HISTORY_PAGE_SIZE = 20


@require_safe
@never_cache
def players(request: HttpRequest) -> HttpResponse:
    form, viewer = SearchForm(request.GET), current_player(request)
    context: dict[str, Any] = {"form": form, "found": None}
    if form.is_valid() and (text := form.cleaned_data["q"]):
        found = people.search_players(text)
        context |= {"found": found[: people.MATCHES], "has_more": len(found) > people.MATCHES}
    elif viewer:
        known = people.known_players(viewer).now(
            presence.members(SITE), people.public_games_by_player()
        )
        context["page"] = page_of(request, known, people.MATCHES)
    return render_page_or_part(request, "games/players.html", "games/found.html", context)


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    person = get_object_or_404(User.objects.named(name))
    viewer = current_player(request)
    other = viewer if viewer != person else None
    filters = HistoryForm(request.GET)
    seats = history.finished_seats(person, **filters.cleaned_data if filters.is_valid() else {})
    page = page_of(request, seats, HISTORY_PAGE_SIZE)
    context = {"player": person, "filters": filters, "page": page, "games": game_rows(page)}
    if not is_htmx(request):
        context |= {
            "is_other": other is not None,
            "is_blocked": other and other.blocks.filter(blocked=person).exists(),
            "is_followed": other and other.follows.filter(followed=person).exists(),
            "head_to_head": other and profile.head_to_head(other, person),
            "record": profile.win_loss_record(person),
            "cards": pool_cards(profile.careers(person)),
            "accuracy": accuracy_card(profile.accuracies(person)),
            "own_cards": [make(person) for make in hooks.own_page_cards if viewer == person],
            "ladder": ladder(profile.wins_over_bots(person)),
        }
    return render_page_or_part(request, "games/player.html", "games/history.html", context)


@require_POST
def follow(request: HttpRequest, name: str) -> HttpResponse:
    return _act_on_player(
        request, name, lambda one, other: following.follow(follower=one, other=other)
    )


@require_POST
def unfollow(request: HttpRequest, name: str) -> HttpResponse:
    return _act_on_player(
        request, name, lambda one, other: following.unfollow(follower=one, other=other)
    )


@require_POST
def block(request: HttpRequest, name: str) -> HttpResponse:
    return _act_on_player(
        request, name, lambda one, other: blocking.block(blocker=one, other=other)
    )


@require_POST
def unblock(request: HttpRequest, name: str) -> HttpResponse:
    return _act_on_player(
        request, name, lambda one, other: blocking.unblock(blocker=one, other=other)
    )


def _act_on_player(
    request: HttpRequest, name: str, service: Callable[[User, User], None]
) -> HttpResponse:
    """Call `service(viewer, other)`, then redirect to the other's profile, or back if asked."""
    other = get_object_or_404(User.objects.named(name))
    if (viewer := current_player(request)) is None:
        return redirect_to_login(other.get_absolute_url())
    try:
        service(viewer, other)
        # Refresh the list of people on the viewer's home page, which may be open.
        stamps.mark_changed(LOBBY, seats_topic(viewer.pk))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect(page_before(request)) if "back" in request.POST else redirect(other)
