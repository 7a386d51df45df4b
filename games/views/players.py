"""A player's page, and blocking them."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import current_player
from accounts.models import User
from accounts.refusals import RefusedError
from games.forms.browsing import HistoryForm
from games.presenters.profile import game_rows, pool_cards
from games.selectors import history, profile
from games.services.players import blocking
from games.views.htmx import render_page_or_part, wants_frame

HISTORY_PAGE_SIZE = 20


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    person = get_object_or_404(User.objects.named(name))
    viewer = current_player(request)
    other = viewer if viewer != person else None
    filters = HistoryForm(request.GET)
    seats = history.finished_seats(person, **filters.cleaned_data if filters.is_valid() else {})
    page = Paginator(seats, HISTORY_PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"player": person, "filters": filters, "page": page, "games": game_rows(page)}
    if not wants_frame(request):
        context |= {
            "is_other": other is not None,
            "is_blocked": other and other.blocks.filter(blocked=person).exists(),
            "head_to_head": other and profile.head_to_head(other, person),
            "record": profile.form_of(person),
            "cards": pool_cards(profile.careers(person)),
        }
    return render_page_or_part(request, "games/player.html", "games/history.html", context)


@require_POST
def block(request: HttpRequest, name: str) -> HttpResponse:
    return _toward(request, name, blocking.block)


@require_POST
def unblock(request: HttpRequest, name: str) -> HttpResponse:
    return _toward(request, name, blocking.unblock)


def _toward(request: HttpRequest, name: str, service: Callable[..., None]) -> HttpResponse:
    other = get_object_or_404(User.objects.named(name))
    if (blocker := current_player(request)) is None:
        return redirect_to_login(other.get_absolute_url())
    try:
        service(blocker=blocker, other=other)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect(other)
