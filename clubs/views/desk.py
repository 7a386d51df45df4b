"""Pairing and results. A refusal is shown at the table that it is about."""

from typing import Any, cast

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusals import RefusedError
from clubs.forms import desk
from clubs.models import Event, Match
from clubs.presenters.live import LiveEvent
from clubs.presenters.page import EventPage
from clubs.presenters.rows import rows_of
from clubs.presenters.words import stage_name
from clubs.refusals import Refusal
from clubs.services import events, results, stages
from clubs.views.access import at_event, for_directors
from clubs.views.event_page import event_page
from clubs.views.events import action
from clubs.views.outputs import asked_stage

FORMS_A_PAGE = 32


@require_safe
@never_cache
@at_event
@for_directors
def all_tables(request: HttpRequest, event: Event) -> HttpResponse:
    """A form for each table of one stage, to give or correct its result."""
    return _tables_page(request, EventPage(event), asked_stage(request, event))


def _tables_page(
    request: HttpRequest, shown: EventPage, stage: int, refusal: str = "", at: Match | None = None
) -> HttpResponse:
    rows = [row for row in shown.rows(stage) if row.match.is_contest]
    number = 1 + [row.match for row in rows].index(at) // FORMS_A_PAGE if at else None
    context = {
        "event": shown.event,
        "shown": shown,
        "stage": stage,
        "page": Paginator(rows, FORMS_A_PAGE).get_page(number or request.GET.get("page")),
        "refusal": refusal,
        "refused_match": at and at.pk,
        "typed": request.POST,
    }
    return render(request, "clubs/correct.html", context, status=400 if refusal else 200)


def _refused_at_table(request: HttpRequest, event: Event, refusal: RefusedError) -> HttpResponse:
    live, words = LiveEvent(event), str(refusal)
    named = str(refusal.values.get("match") or request.POST.get("match"))
    match = next((one for one in live.page.board.contests if str(one.pk) == named), None)
    if match is None or not live.is_director(request.user.pk):
        return event_page(request, live, words)
    if refusal.refusal == Refusal.WOULD_UNDO:
        return _ask_to_undo(request, live.page, refusal)
    if refusal.refusal != Refusal.MISSING:
        words = _("Table %(number)d: %(why)s") % {"number": match.number, "why": words}
    if "listed" not in request.POST and any(
        row.match == match for row in live.page.first_to_decide
    ):
        return event_page(request, live, words, at=match.pk)
    if refusal.refusal == Refusal.MISSING:
        return event_page(request, live, words)
    return _tables_page(request, live.page, match.stage, words, match)


def _ask_to_undo(request: HttpRequest, shown: EventPage, refusal: RefusedError) -> HttpResponse:
    """A page that lists what a knockout's correction would undo, and can post it again."""
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    undone = cast("list[Match]", refusal.values["undone"])
    context = {
        "event": shown.event,
        "refusal": str(refusal),
        "undone": [
            (stage_name(shown.event, one.stage), rows_of(shown.board, [one])) for one in undone
        ],
        "fields": [pair for pair in sent if pair[0] not in {"undoes", "csrfmiddlewaretoken"}],
        "undoes": stages.fingerprint(undone),
    }
    return render(request, "clubs/undoing.html", context, status=400)


def _set_result(**given: Any) -> None:
    points = [given.pop(side) for side in desk.SIDE_FIELDS]
    results.set_result(points=points, **given)


pair = action(stages.pair_stage, desk.PairForm, on_refusal=_refused_at_table)
finish = action(events.finish, on_refusal=_refused_at_table)
result = action(_set_result, desk.ResultForm, on_refusal=_refused_at_table)
take_back = action(results.take_back, desk.TakeBackForm, on_refusal=_refused_at_table)
play_again = action(results.play_again, desk.MatchForm, on_refusal=_refused_at_table)
swap = action(stages.swap_entries, desk.SwapForm)


@require_safe
@never_cache
@at_event
@for_directors
def swapping(request: HttpRequest, event: Event) -> HttpResponse:
    """The page on which a director chooses two entries to swap."""
    shown = EventPage(event)
    seen = stages.fingerprint(row.match for row in shown.current)
    return render(request, "clubs/swap.html", {"event": event, "shown": shown, "seen": seen})
