"""The leaderboard, and players' pages."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from accounts.models import User
from games.models.labels import POOL_LABELS
from games.policy.elo import Pool
from games.selectors import history, ratings

LEADERBOARD_PAGE_SIZE = 50
HISTORY_PAGE_SIZE = 20


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    pool = request.GET.get("pool", Pool.DUEL)
    if pool not in POOL_LABELS:
        raise Http404
    rows = Paginator(ratings.leaderboard(pool), LEADERBOARD_PAGE_SIZE)
    context = {"pool": pool, "pools": POOL_LABELS, "rows": rows.get_page(request.GET.get("page"))}
    return render(request, "games/leaderboard.html", context)


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    person = get_object_or_404(User, username__iexact=name)
    viewer = current_player(request)
    held = {rating.pool: rating for rating in person.ratings.all()}
    games = Paginator(history.finished_seats(person), HISTORY_PAGE_SIZE)
    context = {
        "player": person,
        "viewer": viewer,
        "is_blocked": viewer is not None and viewer.blocks.filter(blocked=person).exists(),
        "ratings": [(label, held.get(pool)) for pool, label in POOL_LABELS.items()],
        "games": games.get_page(request.GET.get("page")),
    }
    return render(request, "games/player.html", context)
