"""A game that is over: its replay, its review, and retrying a decision."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import current_player
from accounts.limits import count_against_limit
from games.forms.browsing import PositionForm
from games.models import Table
from games.presenters.regions import frame
from games.presenters.study.decision import Decision
from games.presenters.study.replay import Replay
from games.presenters.study.retry import Retry
from games.presenters.study.review import ReviewSummary
from games.presenters.table.result import ending_of
from games.selectors.past import PastGame
from games.selectors.reviews import reviews_ahead
from games.services.analysis.reviews import request_review, watch_review
from games.views.htmx import wants_frame


@require_safe
@never_cache
def replay(request: HttpRequest, code: str) -> HttpResponse:
    game = _past_game(code)
    asked = _asked(request, game)
    shown = Replay(game, asked["at"] or 0, asked["seat"])
    if wants_frame(request):
        return HttpResponse(frame(shown.regions()))
    context = {"replay": shown, "game": game, "code": code, "regions": shown.regions()}
    return render(request, "replay/page.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, code: str) -> HttpResponse:
    game = _past_game(code)
    player = current_player(request)
    if request.method == "POST":
        if game.review is None or game.review.has_failed:
            count_against_limit(request, "review", key=player or request.META.get("CSRF_COOKIE"))
            request_review(
                table=Table.objects.get(code=code), player_id=player.pk if player else None
            )
        return redirect("review", code)
    context: dict[str, Any] = {"review": game.review, "code": code}
    if game.review is not None and game.review.due_at is not None:
        watch_review(game.review)
        context["ahead"] = reviews_ahead(game.review)
    is_done = game.review is not None and game.review.is_done
    if wants_frame(request):
        return (
            HttpResponseClientRefresh()
            if "ahead" not in context
            else render(request, "replay/progress.html", context)
        )
    context["summary"] = ReviewSummary(game, _own_seat(request, game)) if is_done else None
    context["ending"] = ending_of(game.facts, game.view(game.last, None))
    return render(request, "replay/review.html", context)


@require_safe
@never_cache
def retry(request: HttpRequest, code: str) -> HttpResponse:
    game = _past_game(code)
    position = _asked(request, game)["step"]
    if position not in game.grades:
        raise Http404
    is_own = game.grades[position].seat == _own_seat(request, game)
    regions = Retry(Decision(game, position), request.GET.get("move", ""), is_own).regions()
    if wants_frame(request):
        return HttpResponse(frame(regions))
    return render(request, "replay/retry.html", {"regions": regions})


def _past_game(code: str) -> PastGame:
    """The game at this code. While it is on, these pages do not exist."""
    try:
        return PastGame.of(Table.objects.get(code=code))
    except Table.DoesNotExist as error:
        raise Http404 from error


def _own_seat(request: HttpRequest, game: PastGame) -> int | None:
    player = current_player(request)
    seat = game.facts.seat_of(player.pk if player else None)
    return seat.number if seat else None


def _asked(request: HttpRequest, game: PastGame) -> dict[str, Any]:
    form = PositionForm(request.GET, last=game.last, seats=len(game.seats))
    if not form.is_valid():
        raise Http404
    return form.cleaned_data
