from collections.abc import Callable

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.login.guests import acting_player, current_player
from accounts.pages.htmx import is_htmx
from accounts.pages.paging import page_of
from accounts.refusals import RefusedError
from games.forms import cleaned
from games.hooks import Tab
from games.policy import GAMES_FOR_A_RANK
from games.presenters import frame, link_to, notice
from games.refusals import refusing_failed_writes
from games.selectors import PAGE_SIZE, leaderboard_tabs
from puzzles import selectors, services
from puzzles.forms import MoveForm, SlideForm
from puzzles.models import Puzzle
from puzzles.presenters import PuzzlePage

ATTEMPTS_A_PAGE = 10


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    attempts = Paginator(selectors.attempts_of(player), ATTEMPTS_A_PAGE)
    context = {
        "daily": daily_card(request),
        "solver": selectors.solver_of(player),
        "page": attempts.get_page(request.GET.get("page")),
    }
    return render(request, "puzzles/overview.html", context)


def daily_card(request: HttpRequest) -> SafeString | None:
    if (found := selectors.todays_puzzle()) is None:
        return None
    player = current_player(request)
    context = {
        "attempt": selectors.attempt_at(found, player),
        "hand": found.game.round.hands[found.game.round.turn],
        "streak": selectors.streak_of(player),
    }
    return render_to_string("puzzles/daily.html", context)


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    return _go_to(request, selectors.todays_puzzle())


@require_safe
@never_cache
def training(request: HttpRequest) -> HttpResponse:
    return _go_to(request, selectors.next_puzzle(current_player(request)))


@require_safe
@never_cache
def puzzle(request: HttpRequest, code: str) -> HttpResponse:
    page = _page(request, found := get_object_or_404(Puzzle, code=code))
    if is_htmx(request):
        return HttpResponse(frame(page.regions()))
    is_todays = found.day == timezone.localdate()
    context = {"regions": page.regions(), "code": code, "is_todays": is_todays, "steps": page.steps}
    return render(request, "puzzles/puzzle.html", context)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> JsonResponse:
    attempt = selectors.attempt_at(get_object_or_404(Puzzle, code=code), current_player(request))
    return JsonResponse(attempt.record.as_mapping(), json_dumps_params={"indent": 1})


@require_POST
def move(request: HttpRequest, code: str) -> HttpResponse:
    return _act(
        request, code, lambda **who: services.play_move(**who, **cleaned(MoveForm, request.POST))
    )


@require_POST
def give_up(request: HttpRequest, code: str) -> HttpResponse:
    return _act(request, code, services.give_up)


def leaderboard_tab() -> Tab | None:
    is_empty = not selectors.listed_solvers().exists()
    return None if is_empty else Tab("", _("Puzzles"), reverse("puzzle_leaderboard"))


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    context = {
        "tabs": leaderboard_tabs(),
        "page": page_of(request, selectors.ranking(), PAGE_SIZE),
        "solver": selectors.solver_of(current_player(request)),
        "needed": GAMES_FOR_A_RANK,
    }
    return render(request, "puzzles/leaderboard.html", context)


def _go_to(request: HttpRequest, found: Puzzle | None) -> HttpResponse:
    return redirect(found) if found else render(request, "puzzles/none.html")


def _act(request: HttpRequest, code: str, service: Callable[..., None]) -> HttpResponse:
    """Call `service` for the player, and respond with the updated puzzle and any refusal."""
    found, refusal = get_object_or_404(Puzzle, code=code), ""
    try:
        with refusing_failed_writes(code), acting_player(request) as player:
            service(puzzle=found, player=player)
    except RefusedError as error:
        refusal = str(error)
    if is_htmx(request):
        regions = _page(request, found).regions()
        return HttpResponse(frame(regions | notice(refusal) if refusal else regions))
    if refusal:
        messages.error(request, refusal)
    return redirect(found)


def _page(request: HttpRequest, found: Puzzle) -> PuzzlePage:
    player, asked = current_player(request), SlideForm(request.GET)
    link = link_to(request, found.get_absolute_url())
    slide = asked.cleaned_data["at"] if asked.is_valid() else None
    return PuzzlePage(selectors.attempt_at(found, player), player, link, slide)
