"""Creating and editing an event, and the simple actions that are posted to it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.pages.limits import count_against_limit
from accounts.refusals import RefusedError
from clubs.forms import desk
from clubs.forms.events import EventForm, ScheduleForm, seed_key
from clubs.models import Club, Event, Format, Venue
from clubs.selectors.seasons import Seasons
from clubs.services import attendance, entries, events, stages
from clubs.services.repeating import repeat_event
from clubs.views.access import (
    View,
    at_club,
    at_event,
    attempt,
    for_directors,
    player_of,
    posted,
    status_of,
)
from clubs.views.event_page import back_to_event, refused
from games.forms import cleaned, unrated_if_needed
from games.refusals import refusing_failed_writes
from games.rules import DUEL_SEATS
from games.selectors import last_book
from games.services import TableOptions, remember_book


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

    form = EventForm(posted(request), club=club, initial=_first_choices(request, club))
    if made := attempt(form, create):
        remember_book(player_of(request), form.chosen_book)
        return redirect(made)
    return render(
        request, "clubs/event_form.html", {"form": form, "club": club}, status=status_of(form)
    )


def _first_choices(request: HttpRequest, club: Club) -> dict[str, Any]:
    """Start the form like the club's last ordinary event, or as a final if that was asked for."""
    last = club.events.filter(is_outside_season=False).order_by("pk").last()
    choices = EventForm.like(last) if last else {"book": last_book(player_of(request))}
    if "final" in request.GET:
        season = Seasons(club).table(request.GET["final"]).season
        choices |= {"name": _("Final"), "format": Format.KNOCKOUT, "seeds": seed_key(season)}
        choices |= {"is_outside_season": True, "players": DUEL_SEATS}
    return choices


@require_http_methods(["GET", "HEAD", "POST"])
@at_event
@for_directors
def edit(request: HttpRequest, found: Event) -> HttpResponse:
    form = ScheduleForm.of(found, posted(request))
    if attempt(form, events.edit_event, event=found, director=request.user):
        return redirect(found)
    return render(
        request, "clubs/edit_event.html", {"form": form, "event": found}, status=status_of(form)
    )


@require_POST
@login_required
@at_event
def repeat(request: HttpRequest, found: Event) -> HttpResponse:
    count_against_limit(request, "event", key=request.user.pk)
    try:
        with refusing_failed_writes(found.code):
            return redirect(repeat_event(event=found, director=player_of(request)))
    except RefusedError as refusal:
        return refused(request, found, refusal)


def action(
    service: Callable[..., None],
    form: type[forms.Form] = forms.Form,
    *,
    actor: str = "director",
    on_refusal: Callable[[HttpRequest, Event, RefusedError], HttpResponse] = refused,
) -> View:
    """Make a POST view that calls `service` on an event. A refusal keeps what was typed."""

    @require_POST
    @login_required
    @at_event
    def view(request: HttpRequest, found: Event) -> HttpResponse:
        sent = {
            name: field.widget.value_from_datadict(request.POST, {}, name)
            for name, field in form.base_fields.items()
        }
        try:
            with refusing_failed_writes(found.code):
                service(event=found, **{actor: request.user}, **cleaned(form, sent))
        except RefusedError as refusal:
            return on_refusal(request, found, refusal)
        if found.pk is None:
            return redirect(found.club)
        return back_to_event(request, found)

    return view


enter = action(entries.enter, desk.EnterForm, actor="player")
withdraw = action(entries.withdraw_self, actor="player")
set_entry = action(entries.set_entry, desk.EntryForm)
enter_top = action(attendance.enter_top_seeds, desk.TopForm)
undo = action(stages.undo_stage, desk.UndoForm)
timer = action(events.set_timer, desk.TimerForm)
new_link = action(events.replace_projector_link)
resume = action(events.resume)
delete = action(events.delete_event)
