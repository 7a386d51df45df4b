"""A player's page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from accounts.models import User
from games.forms.browsing import HistoryForm
from games.presenters.profile import game_rows, pool_cards
from games.selectors import history, profile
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
