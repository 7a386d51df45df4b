"""`/analysis/`: the analysis board, and the form that opens a record in the study page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.login.guests import current_player
from accounts.pages.htmx import is_htmx
from accounts.pages.limits import count_against_limit
from accounts.refusals import RefusedError
from games.bots import analyse
from games.presenters import frame, rules_query
from games.rules import MAX_RECORD_BYTES, TileSet
from study.fair_play import check_may_analyse
from study.forms import BoardForm
from study.models import UPLOAD_KEPT_FOR
from study.presenters.board import Board
from study.services.uploads import upload_record
from study.typed import TypedRound
from study.views.asking import answer_to


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def board(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _open_record(request)
    form = BoardForm(request.GET if request.GET.keys() & BoardForm.base_fields else None)
    if not form.is_valid() or "edit" in request.GET:
        return _set_up(request, form)
    given = form.cleaned_data
    shown = Board(TypedRound.read(given["start"], given["moves"]), given["moves"], given["at"])
    try:
        check_may_analyse(current_player(request), shown.round_.views)
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return _set_up(request, form, status=403)
    try:
        shown.analysis = answer_to(request, analyse, shown.view) if shown.wants_analysis else None
    except RefusedError as refusal:
        shown.trouble = str(refusal)
    if is_htmx(request):
        return HttpResponse(frame(shown.regions()))
    context = {"position": shown, "steps": shown.steps, "regions": shown.regions()}
    rules = {"tile_set": shown.view.rules.set, "rules_query": rules_query(shown.view.rules)}
    return render(request, "study/board.html", context | rules)


def _open_record(request: HttpRequest) -> HttpResponse:
    count_against_limit(request, "upload")
    file, pasted = request.FILES.get("file"), request.POST.get("record", "")
    data = file.read(MAX_RECORD_BYTES + 1) if file else pasted.encode()
    try:
        return redirect(upload_record(data=data, player=current_player(request)))
    except RefusedError as refusal:
        return _set_up(request, BoardForm(), refusal=refusal, text=pasted)


def _set_up(request: HttpRequest, form: BoardForm, status: int = 200, **more: Any) -> HttpResponse:
    rules = getattr(form, "cleaned_data", {}).get("rules")
    context = {
        "form": form,
        "shown_set": int(rules.set if rules else TileSet.DOUBLE_SIX),
        "tiles": [
            (tile, str(tile), tile in TileSet.DOUBLE_SIX.tiles) for tile in max(TileSet).tiles
        ],
        "max_bytes": MAX_RECORD_BYTES,
        "kept_days": UPLOAD_KEPT_FOR.days,
    }
    return render(request, "study/set_up.html", context | more, status=status)
