"""A table's page, its record, and the response that all the table's actions share."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.login.guests import current_player
from accounts.pages.htmx import is_htmx
from games.models import Preset, Table
from games.presenters.regions import Regions, frame, notice
from games.presenters.table.invitation import link_to
from games.presenters.table.page import TablePage
from games.presenters.table.viewer import Viewer
from games.selectors.chat import chat_for
from games.selectors.records import exported_record
from games.selectors.slow_games import waiting_for
from games.selectors.state import TableState
from games.services.play.attendance import mark_at_table, note_shown, present_at
from notifications.services import mark_read

LOADING_SECONDS = 3
THINKING_SECONDS = 120
"""How long a player counts as present after loading a page that will not reload itself."""


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    page, regions = _page_and_regions(request, code)
    if is_htmx(request):
        _mark_present(page, seconds=LOADING_SECONDS)
        if page.me and page.me.player_id:
            mark_read(page.me.player_id, link=request.path)
        return HttpResponse(frame(regions))
    _mark_present(page, seconds=(page.refresh_seconds or THINKING_SECONDS) + LOADING_SECONDS)
    context = {
        "page": page,
        "table": page.facts,
        "regions": regions,
        "presets": Preset.choices,
    }
    return render(request, "table/page.html", context)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> JsonResponse:
    exported = exported_record(get_object_or_404(Table, code=code))
    return JsonResponse(exported, json_dumps_params={"indent": 1})


@require_safe
@never_cache
def next_turn(request: HttpRequest) -> HttpResponse:
    """Redirect to the most urgent slow game that awaits a move. The game just left comes last."""
    player = current_player(request)
    waiting = list(waiting_for(player).defer("moves")[:2]) if player else []
    waiting.sort(key=lambda table: table.code in request.headers.get("Referer", ""))
    return redirect(waiting[0]) if waiting else redirect("home")


def answer(request: HttpRequest, code: str, refusal: str = "") -> HttpResponse:
    """Respond to an action with the current table, and with `refusal` if it was refused."""
    if is_htmx(request):
        regions = _page_and_regions(request, code)[1]
        return HttpResponse(frame(regions | notice(refusal) if refusal else regions))
    if refusal:
        messages.error(request, refusal)
    return redirect("table", code)


def _page_and_regions(request: HttpRequest, code: str) -> tuple[TablePage, Regions]:
    found = get_object_or_404(Table, code=code)
    viewer = Viewer.of(current_player(request), site_url=link_to(request))
    state = TableState.of(found)
    page = TablePage.of(state, viewer, timezone.now().timestamp(), present_at(state.facts)[code])
    note_shown(page.facts, viewer.player_id)
    return page, page.regions() | page.chat(chat_for(found, viewer.player_id))


def _mark_present(page: TablePage, *, seconds: int) -> None:
    mark_at_table(page.facts, page.viewer.player_id, lasts=timedelta(seconds=seconds))
