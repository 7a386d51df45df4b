"""An event's page, and everything that is posted to it."""

import time
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.pages.htmx import is_htmx
from accounts.pages.limits import count_against_limit
from accounts.refusals import RefusedError
from accounts.words.language import active_language
from clubs import forms as own
from clubs.models import Club, Event, Venue
from clubs.presenters import EventPage, Row
from clubs.selectors import entries_of
from clubs.services import entries, events, results, stages
from clubs.views.access import (
    View,
    at_club,
    at_event,
    attempt,
    directs,
    for_directors,
    link_to,
    player_of,
    posted,
    status_of,
)
from games.forms import cleaned, unrated_if_needed
from games.presenters import rules_query
from games.refusals import refusing_failed_writes
from games.selectors import last_book
from games.services import TableOptions, remember_book

SCORES_EVERY_SECONDS = 10
ACCEPTED = "accepted_form"


@require_http_methods(["GET", "HEAD", "POST"])
@at_club
@for_directors
def new_event(request: HttpRequest, club: Club) -> HttpResponse:
    def create(*, options: TableOptions, **chosen: Any) -> Event:
        count_against_limit(request, "event", key=request.user.pk)
        rated_by = [player_of(request)] * (chosen.get("venue") != Venue.TILES)
        with unrated_if_needed(request, options, *rated_by) as possible:
            return events.create_event(
                club=club, director=player_of(request), options=possible, **chosen
            )

    form = own.EventForm(posted(request), book=last_book(player_of(request)))
    if made := attempt(form, create):
        remember_book(player_of(request), form.chosen_book)
        return redirect(made)
    return render(
        request, "clubs/event_form.html", {"form": form, "club": club}, status=status_of(form)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@at_event
@for_directors
def edit(request: HttpRequest, found: Event) -> HttpResponse:
    form = own.ScheduleForm.of(found, posted(request))
    if attempt(form, events.edit_event, event=found, director=request.user):
        return redirect(found)
    return render(
        request, "clubs/edit_event.html", {"form": form, "event": found}, status=status_of(form)
    )


def stamp_of(event: Event) -> str:
    """A value that changes when an event's page is stale, and regularly during online play."""
    has_games = event.is_online and event.paired and not event.ended_at
    moment = int(time.time() / SCORES_EVERY_SECONDS) if has_games else int(event.is_check_in_open)
    return f"{event.version}-{moment}"


def shared_part(template: str, page: EventPage) -> SafeString:
    """Render a template that all viewers share, and cache it until the event's stamp changes."""
    zone = timezone.get_current_timezone_name()
    key, stamp = f"{template}:{page.event.code}:{active_language()}:{zone}", stamp_of(page.event)
    drawn_at, html = cache.get(key, (None, ""))
    if drawn_at != stamp:
        html = render_to_string(template, {"page": page, "event": page.event})
        cache.set(key, (stamp, html), SCORES_EVERY_SECONDS)
    return SafeString(html)


@require_safe
@never_cache
@at_event
def event(request: HttpRequest, found: Event) -> HttpResponse:
    if is_htmx(request) and request.GET.get("seen") == stamp_of(found):
        return HttpResponse(status=204)
    return event_page(request, found)


def event_page(request: HttpRequest, found: Event, refusal: str = "") -> HttpResponse:
    page, entry, match = EventPage(found), None, None
    if request.user.is_authenticated:
        entry = entries_of(request.user).filter(event=found).order_by("is_withdrawn", "-pk").first()
        playing = found.matches.filter(result="", table__seats__player=request.user)
        match = playing.select_related("table").first()
    projector = f"{reverse('projector', args=[found.code])}?key={found.projector_key}"
    context = {
        "event": found,
        "page": page,
        "stamp": stamp_of(found),
        "rules_query": rules_query(found.rules),
        "shared": shared_part("clubs/progress.html", page),
        "entry": entry,
        "own_match": match,
        "is_director": (is_director := directs(request, found.club)),
        "projector": is_director and link_to(request, projector),
        "refusal": refusal,
        "accepted": "" if is_htmx(request) else request.session.pop(ACCEPTED, ""),
        "typed": request.POST,
        "refused_row": _row_named(page, request.POST.get("match", "")),
    }
    template = "clubs/live.html" if is_htmx(request) else "clubs/event.html"
    return render(request, template, context, status=400 if refusal else 200)


def _row_named(page: EventPage, match: str) -> Row | None:
    rows = page.rows(second__isnull=False) if match else []
    return next((row for row in rows if str(row.match.pk) == match), None)


def _action(
    service: Callable[..., None], form: type[forms.Form] = forms.Form, *, actor: str = "director"
) -> View:
    """Make a POST view that calls `service` on an event. A refusal keeps what was typed."""

    @require_POST
    @login_required
    @at_event
    def view(request: HttpRequest, found: Event) -> HttpResponse:
        try:
            with refusing_failed_writes(found.code):
                service(event=found, **{actor: request.user}, **cleaned(form, request.POST))
        except RefusedError as refusal:
            found.refresh_from_db()
            return event_page(request, found, str(refusal))
        if found.pk is None:
            return redirect(found.club)
        return back_to_event(request, found)

    return view


def back_to_event(request: HttpRequest, found: Event) -> HttpResponse:
    """Redirect to the event, noting which form was accepted so that the page clears its draft."""
    request.session[ACCEPTED] = request.path
    return redirect(found.get_absolute_url() + "#desk" * ("desk" in request.POST))


enter = _action(entries.enter, own.EnterForm, actor="player")
withdraw = _action(entries.withdraw_self, actor="player")
set_entry = _action(entries.set_entry, own.EntryForm)
rename = _action(entries.rename_entry, own.RenameForm)
pair = _action(stages.pair_stage, own.PairForm)
undo = _action(stages.undo_stage, own.UndoForm)
result = _action(results.set_result, own.ResultForm)
take_back = _action(results.take_back, own.TakeBackForm)
play_again = _action(results.play_again, own.MatchForm)
timer = _action(events.set_timer, own.TimerForm)
new_link = _action(events.replace_projector_link)
finish = _action(events.finish)
delete = _action(events.delete_event)


@require_safe
@never_cache
@at_event
@for_directors
def correct(request: HttpRequest, found: Event) -> HttpResponse:
    rows = EventPage(found).rows(second__isnull=False, stage=_asked_stage(request, found))
    context = {"event": found, "rows": rows, "stages": range(1, found.paired + 1)}
    return render(request, "clubs/correct.html", context | {"stage": _asked_stage(request, found)})


def _asked_stage(request: HttpRequest, found: Event) -> int:
    asked = (n for n in range(1, found.paired) if str(n) == request.GET.get("stage"))
    return next(asked, found.paired)
