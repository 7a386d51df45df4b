"""The study page of a game that is over or of an uploaded record, and retrying its decisions."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.login.guests import current_player
from accounts.pages.htmx import is_htmx
from accounts.pages.limits import count_against_limit
from accounts.refusals import RefusedError
from games.bots import analyse
from games.models import Table
from games.presenters import ending_of, frame, rules_query
from games.rules import RulesError, SeatView
from study.fair_play import check_may_analyse
from study.forms import PositionForm
from study.lines import Line, replies
from study.models import Review, Upload
from study.past import PastGame
from study.presenters.decision import Decision
from study.presenters.position import Position
from study.presenters.retry import Retry
from study.presenters.summary import ReviewSummary
from study.selectors import has_failed, reviews_ahead
from study.services.reviews import request_review, watch_review
from study.services.uploads import every_hand, queue_grading
from study.views.asking import answer_to, asker

Page = Callable[[HttpRequest, PastGame], HttpResponse]


@require_safe
@never_cache
def replay(request: HttpRequest, code: str) -> HttpResponse:
    """The study page, opened at the deal."""
    return _study(request, _past_game(code), opens_on_summary=False)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, code: str) -> HttpResponse:
    """The study page, opened at the costliest mistake. A POST asks for the game to be graded."""
    past = _past_game(code)
    if request.method != "POST":
        return _study(request, past)
    is_again = "again" in request.POST
    if is_again or _state_of(past) in {"unasked", "failed"}:
        count_against_limit(request, "review", key=asker(request))
        player_id = getattr(current_player(request), "pk", None)
        request_review(table=Table.objects.get(code=code), player_id=player_id, again=is_again)
    return redirect(past.address)


@require_safe
@never_cache
def retry(request: HttpRequest, code: str) -> HttpResponse:
    return _retry(request, _past_game(code))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def upload(request: HttpRequest, code: str) -> HttpResponse:
    """The study page of an uploaded record. A POST asks again for grades that have failed."""
    found = get_object_or_404(Upload, code=code)
    if request.method != "POST":
        return _if_allowed(request, found, _study)
    if has_failed(found):
        count_against_limit(request, "review", key=asker(request))
        queue_grading(found)
    return redirect(found)


@require_safe
@never_cache
def upload_retry(request: HttpRequest, code: str) -> HttpResponse:
    return _if_allowed(request, get_object_or_404(Upload, code=code), _retry)


def _if_allowed(request: HttpRequest, found: Upload, page: Page) -> HttpResponse:
    """Show a page of an upload, unless it has a hand that the viewer is still playing."""
    try:
        check_may_analyse(current_player(request), every_hand(found.game))
    except RefusedError as refusal:
        return render(request, "study/refused.html", {"refusal": refusal}, status=403)
    return page(request, PastGame.uploaded(found))


def _study(request: HttpRequest, past: PastGame, *, opens_on_summary: bool = True) -> HttpResponse:
    if "progress" in request.GET and is_htmx(request):
        return render(request, "study/summary.html", _summary(request, past))
    asked = _position_query(request, past)
    opens_on_summary = opens_on_summary and asked["at"] is None
    if opens_on_summary:
        asked["at"] = next(iter(past.mistakes(_own_seat(request, past))), past.last)
    position = _position(request, past, asked)
    if is_htmx(request):
        return HttpResponse(frame(position.regions()))
    context = {
        "position": position,
        "steps": position.steps,
        "regions": position.regions(),
        "opens_on_summary": opens_on_summary,
        "tile_set": past.game.rules.set,
        "rules_query": rules_query(past.game.rules),
    }
    return render(request, "study/game.html", context | _summary(request, past))


def _position(request: HttpRequest, past: PastGame, asked: dict[str, Any]) -> Position:
    """The position that the address names, after the bots' replies to a line, with its analysis."""
    at = asked["at"] or 0
    line = Line(past.at(at), asked["line"])
    try:
        game = line.game
    except RulesError as error:
        raise Http404 from error
    position = Position(past, at, asked["seat"], line)
    try:
        if line.moves:
            position.line = line.with_moves(answer_to(request, replies, game, line.seat))
        if position.decision:
            position.analysis = position.decision.grade.analysis
        elif position.to_act:
            position.analysis = answer_to(request, analyse, position.to_act)
    except RefusedError as refusal:
        position.trouble = str(refusal)
    return position


def _summary(request: HttpRequest, past: PastGame) -> dict[str, Any]:
    """What the part of the page that is about the whole game needs."""
    context: dict[str, Any] = {"past": past, "state": (state := _state_of(past))}
    if past.facts:
        context["ending"] = ending_of(past.facts, SeatView.of(past.game, None))
    if state == "done":
        context["summary"] = ReviewSummary(past, _own_seat(request, past))
    elif state == "waiting" and isinstance(past.review, Review):
        watch_review(past.review)
        context["ahead"] = reviews_ahead(past.review.table.code)
    return context


def _state_of(past: PastGame) -> str:
    if past.review.is_done:
        return "done"
    if not past.is_asked_for:
        return "unasked"
    return "failed" if has_failed(past.review) else "waiting"


def _retry(request: HttpRequest, past: PastGame) -> HttpResponse:
    position = _position_query(request, past)["step"]
    if position not in past.grades:
        raise Http404
    is_own = past.grades[position].seat == _own_seat(request, past)
    regions = Retry(Decision(past, position), request.GET.get("move", ""), is_own).regions()
    if is_htmx(request):
        return HttpResponse(frame(regions))
    return render(
        request, "study/retry.html", {"regions": regions, "tile_set": past.game.rules.set}
    )


def _past_game(code: str) -> PastGame:
    """The finished game with this code. Raises Http404 while the game is still being played."""
    try:
        return PastGame.of(Table.objects.get(code=code))
    except Table.DoesNotExist as error:
        raise Http404 from error


def _own_seat(request: HttpRequest, past: PastGame) -> int | None:
    player = current_player(request)
    seat = past.facts and past.facts.seat_of(player.pk if player else None)
    return seat.number if seat and not seat.given_name else None


def _position_query(request: HttpRequest, past: PastGame) -> dict[str, Any]:
    form = PositionForm(request.GET, last=past.last, seats=len(past.seats))
    if not form.is_valid():
        raise Http404
    return form.cleaned_data
