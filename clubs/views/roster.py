"""Entering a pasted list of names, after the director has previewed how it was read."""

from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.refusals import RefusedError, first_error_message
from clubs.forms import RosterForm
from clubs.models import Event
from clubs.refusals import Refusal
from clubs.roster import LONGEST_LINE, Names, Roster, read_roster, tidy
from clubs.services.changes import check_director
from clubs.services.entries import add_roster, entries_for
from clubs.views.access import at_event, player_of
from clubs.views.events import back_to_event, event_page
from games.refusals import refusing_failed_writes

SAMPLES = 2


class Choice(NamedTuple):
    names: Names
    note: str
    can_be_entered: bool
    is_ticked: bool


@require_POST
@login_required
@at_event
def roster(request: HttpRequest, event: Event) -> HttpResponse:
    """Preview or enter a pasted list. A plain list posted with no `step` skips the preview."""
    form, step = RosterForm(request.POST), request.POST.get("step")
    try:
        check_director(event.club, player_of(request))
        found = _read(form, event)
        if step is None and found.is_plain:
            return _enter(request, event, [line.names for line in found.lines])
    except RefusedError as refusal:
        return event_page(request, event, str(refusal))
    context: dict[str, Any] = {"event": event, "form": form, "roster": found}
    ticked = None
    if step is None:
        context["refusal"] = _("The list has more in it than just names. Please check it first.")
    elif step == "enter" and form.cleaned_data["read"] and form.reading is None:
        context["refusal"] = _("The list has changed, so check it again.")
    elif step == "enter":
        ticked = [_names_in(value) for value in request.POST.getlist("ticked")]
        try:
            return _enter(request, event, ticked)
        except RefusedError as refusal:
            context["refusal"] = str(refusal) if ticked else _("Tick at least one name.")
    context |= {"choices": _choices(event, found, ticked), "columns": _columns(found)}
    return render(
        request, "clubs/roster.html", context, status=400 if "refusal" in context else 200
    )


def _read(form: RosterForm, event: Event) -> Roster:
    if not form.is_valid():
        raise RefusedError(
            Refusal.BAD_LIST, why=first_error_message(form.errors.as_data().popitem()[1][0])
        )
    found = read_roster(
        form.cleaned_data["names"], in_pairs=event.rules.teams, reading=form.reading
    )
    if not (found.lines or found.sheet):
        raise RefusedError(Refusal.NO_NAMES)
    return found


def _enter(request: HttpRequest, event: Event, listed: list[Names]) -> HttpResponse:
    with refusing_failed_writes(event.code):
        add_roster(event=event, director=player_of(request), listed=listed)
    return back_to_event(request, event)


def _names_in(value: str) -> Names:
    return tuple(filter(None, map(tidy, value[:LONGEST_LINE].split("\t"))))


def _choices(event: Event, found: Roster, ticked: list[Names] | None) -> list[Choice]:
    verdicts = entries_for(event, [line.names for line in found.lines])
    choices = []
    for (names, is_heading), verdict in zip(found.lines, verdicts, strict=True):
        fault = str(verdict) if isinstance(verdict, RefusedError) else ""
        note = _("This does not look like a name.") if is_heading else fault
        is_wanted = not is_heading if ticked is None else names in ticked
        choices.append(Choice(names, note, not fault, is_wanted and not fault))
    return choices


def _columns(found: Roster) -> list[tuple[str, bool]]:
    """For each column, its first cells as a sample, and whether names are read from it."""
    columns = zip(*found.sheet.rows, strict=True) if found.sheet else ()
    return [
        (", ".join([cell for cell in cells if cell][:SAMPLES]), number in found.reading.columns)
        for number, cells in enumerate(columns)
    ]
