"""`/leaderboard/`"""

from collections.abc import Sequence
from typing import cast

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms import SearchForm
from games.models.labels import POOL_LABELS
from games.policy import ranking
from games.policy.elo import Pool
from games.selectors.leaderboard import Leaderboard, Row

PAGE_SIZE = 50


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    pool = request.GET.get("pool", Pool.DUEL)
    if pool not in POOL_LABELS:
        raise Http404
    board, form = Leaderboard(pool), SearchForm(request.GET)
    own = board.row_of(request.user) if request.user.is_authenticated else None
    if form.is_valid() and form.cleaned_data["q"]:
        page, rows = None, board.search(form.cleaned_data["q"])
    else:
        number: int | str | None = request.GET.get("page")
        if own and number == "me":
            number = board.position(own) // PAGE_SIZE + 1
        page = Paginator(cast("Sequence[Row]", board), PAGE_SIZE).get_page(number)
        rows = list(page)
    context = {
        "pool": pool,
        "pools": POOL_LABELS,
        "form": form,
        "page": page,
        "ranked": [row for row in rows if row.rank],
        "provisional": [row for row in rows if not row.rank],
        "own": own,
        "climbers": [
            (
                _("Climbers of the week"),
                [(r, r.week_change) for r in board.climbers("week_change")],
            ),
            (
                _("Climbers of the month"),
                [(r, r.month_change) for r in board.climbers("month_change")],
            ),
        ],
        "games_for_a_rank": ranking.GAMES_FOR_A_RANK,
        "rank_days": ranking.RANK_LASTS.days,
    }
    return render(request, "games/leaderboard.html", context)
