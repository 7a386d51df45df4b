"""A game that is over: its replay, its review, and retrying its mistakes."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.login.guests import current_player
from accounts.pages.htmx import is_htmx
from accounts.pages.limits import count_against_limit
from games.forms import PositionForm
from games.models import Seat, Table
from games.presenters import ending_of, frame, rules_query
from study.past import PastGame
from study.presenters.decision import Decision, costliest_decisions
from study.presenters.replay import Replay
from study.presenters.retry import Retry
from study.presenters.review import ReviewSummary
from study.selectors import has_failed, reviews_ahead, seats_with_mistakes
from study.services import request_review, watch_review

GAMES_A_PAGE = 5


@require_safe
@never_cache
def replay(request: HttpRequest, code: str) -> HttpResponse:
    game = _past_game(code)
    asked = _position_query(request, game)
    shown = Replay(game, asked["at"] or 0, asked["seat"])
    if is_htmx(request):
        return HttpResponse(frame(shown.regions()))
    context = {"replay": shown, "game": game, "code": code, "regions": shown.regions()}
    return render(request, "study/replay.html", context | _rules_of(game))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, code: str) -> HttpResponse:
    game, player = _past_game(code), current_player(request)
    is_done = game.review is not None and game.review.is_done
    is_waiting = game.review is not None and not is_done and not has_failed(code)
    if request.method == "POST":
        if not (is_done or is_waiting):
            count_against_limit(request, "review", key=player or request.META.get("CSRF_COOKIE"))
            request_review(
                table=Table.objects.get(code=code), player_id=player.pk if player else None
            )
        return redirect("review", code)
    context: dict[str, Any] = {"review": game.review, "code": code, "is_waiting": is_waiting}
    if game.review and is_waiting:
        watch_review(game.review)
        context["ahead"] = reviews_ahead(code)
    if is_htmx(request):
        if not is_waiting:
            return HttpResponseClientRefresh()
        return render(request, "study/progress.html", context)
    context["summary"] = ReviewSummary(game, _own_seat(request, game)) if is_done else None
    context["ending"] = ending_of(game.facts, game.view(game.last, None))
    return render(request, "study/review.html", context | _rules_of(game))


@require_safe
@never_cache
def retry(request: HttpRequest, code: str) -> HttpResponse:
    game = _past_game(code)
    position = _position_query(request, game)["step"]
    if position not in game.grades:
        raise Http404
    is_own = game.grades[position].seat == _own_seat(request, game)
    regions = Retry(Decision(game, position), request.GET.get("move", ""), is_own).regions()
    if is_htmx(request):
        return HttpResponse(frame(regions))
    return render(request, "study/retry.html", {"regions": regions} | _rules_of(game))


@require_safe
@never_cache
def own_mistakes(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    seats = seats_with_mistakes(player) if player else Seat.objects.none()
    page = Paginator(seats, GAMES_A_PAGE).get_page(request.GET.get("page"))
    games = [(seat, costliest_decisions(PastGame.of(seat.table), seat.number)) for seat in page]
    return render(request, "study/own_mistakes.html", {"page": page, "games": games})


def _rules_of(game: PastGame) -> dict[str, Any]:
    """What a page needs to draw this game's tiles, and to link to its rules."""
    return {"tile_set": game.facts.rules.set, "rules_query": rules_query(game.facts.rules)}


def _past_game(code: str) -> PastGame:
    """The finished game with this code. Raises Http404 while the game is still being played."""
    try:
        return PastGame.of(Table.objects.get(code=code))
    except Table.DoesNotExist as error:
        raise Http404 from error


def _own_seat(request: HttpRequest, game: PastGame) -> int | None:
    player = current_player(request)
    seat = game.facts.seat_of(player.pk if player else None)
    return seat.number if seat and not seat.given_name else None


def _position_query(request: HttpRequest, game: PastGame) -> dict[str, Any]:
    form = PositionForm(request.GET, last=game.last, seats=len(game.seats))
    if not form.is_valid():
        raise Http404
    return form.cleaned_data
