"""`/leaderboard/`"""

from collections.abc import Sequence
from functools import partial
from typing import cast

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.pages.htmx import render_page_or_part
from games.forms.browsing import SearchForm
from games.models import Rating
from games.models.labels import LEVEL_LABELS, POOL_LABELS
from games.policy import ranking
from games.policy.elo import BOT_RATINGS, Pool, whole
from games.selectors.leaderboard import (
    PAGE_SIZE,
    Leaderboard,
    Row,
    first_leaderboard,
    leaderboard_tabs,
)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    pool = request.GET.get("pool")
    if pool is not None and pool not in POOL_LABELS:
        raise Http404
    board, form = Leaderboard(pool) if pool else first_leaderboard(), SearchForm(request.GET)
    own = board.row_of(request.user) if request.user.is_authenticated else None
    if form.is_valid() and form.cleaned_data["q"]:
        page, (rows, has_more) = None, board.search(form.cleaned_data["q"])
    else:
        number: int | str | None = request.GET.get("page")
        if own and number == "me":
            number = board.position(own) // PAGE_SIZE + 1
        page = Paginator(cast("Sequence[Row]", board), PAGE_SIZE).get_page(number)
        rows, has_more = list(page), False
    context = {
        "pool": board.pool,
        "cached_seconds": board.cached_seconds,
        "find_tabs": leaderboard_tabs,
        "form": form,
        "page": page,
        "ranked": [row for row in rows if row.rank],
        "provisional": [row for row in rows if not row.rank],
        "shown_matches": len(rows) if has_more else None,
        "own": own,
        "anchors": board.pool == Pool.ENGINES
        and [(LEVEL_LABELS[level], whole(rating)) for level, rating in BOT_RATINGS.items()],
        "climbers": partial(_climbers, board),
        "games_for_a_rank": ranking.GAMES_FOR_A_RANK,
        "rank_days": ranking.RANK_LASTS.days,
    }
    return render_page_or_part(request, "games/leaderboard.html", "games/ranking.html", context)


def _climbers(board: Leaderboard) -> list[tuple[str, list[tuple[Rating, int]]]]:
    spans = {
        "week_change": _("Biggest gains this week"),
        "month_change": _("Biggest gains this month"),
    }
    return [
        (heading, [(rating, getattr(rating, span)) for rating in board.climbers(span)])
        for span, heading in spans.items()
    ]
