"""Adding a pasted list of names to an event or a club, after a preview of how it was read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.refusals import RefusedError, first_error_message
from clubs.forms.people import RosterForm
from clubs.known import told_apart
from clubs.models import Club, Event
from clubs.presenters.roster import Verdicts, choices_for, columns_of
from clubs.refusals import Refusal
from clubs.roster import LONGEST_LINE, Names, Roster, read_roster, tidy
from clubs.services.attendance import add_roster, entries_for
from clubs.services.changes import check_director
from clubs.services.naming import Chosen, Naming, add_people, newcomers_for
from clubs.views.access import at_club, at_event, player_of
from clubs.views.event_page import back_to_event, refused
from clubs.views.people import people_page
from games.refusals import refusing_failed_writes

LONGEST_ID = 18


class Target(NamedTuple):
    """Where the names go: into an event, or only into the club's list of people."""

    club: Club
    event: Event | None
    check: Callable[[Sequence[Names], Naming], Verdicts]
    add: Callable[..., None]
    done: Callable[[], HttpResponse]
    refuse: Callable[[RefusedError], HttpResponse]


@require_POST
@login_required
@at_event
def into_event(request: HttpRequest, event: Event) -> HttpResponse:
    check, add = partial(entries_for, event), partial(add_roster, event=event)
    done, refuse = partial(back_to_event, request, event), partial(refused, request, event)
    return _roster(request, Target(event.club, event, check, add, done, refuse))


@require_POST
@login_required
@at_club
def into_club(request: HttpRequest, club: Club) -> HttpResponse:
    done, refuse = partial(redirect, "people", club.slug), partial(people_page, request, club)
    add = partial(add_people, club=club)
    return _roster(request, Target(club, None, newcomers_for, add, done, refuse))


def _roster(request: HttpRequest, target: Target) -> HttpResponse:
    """Preview or add a pasted list. A plain list posted with no `step` skips the preview."""
    form, step, director = RosterForm(request.POST), request.POST.get("step"), player_of(request)
    chosen, ticked, refusal = _chosen(request), None, ""

    def add(listed: list[Names]) -> HttpResponse:
        with refusing_failed_writes(target.club.slug):
            target.add(director=director, listed=listed, chosen=chosen)
        return target.done()

    try:
        check_director(target.club, director)
        found = _read(form, in_pairs=bool(target.event and target.event.has_pairs))
        if step is None and found.is_plain:
            chosen = dict.fromkeys(told_apart(name for line in found.lines for name in line.names))
            return add([line.names for line in found.lines])
    except RefusedError as error:
        return target.refuse(error)
    if step is None:
        refusal = _("The list has more in it than just names. Please check it first.")
    elif step == "enter" and form.cleaned_data["read"] and form.reading is None:
        refusal = _("The list has changed, so check it again.")
    elif step == "enter":
        ticked = list(filter(None, map(_names_in, request.POST.getlist("ticked"))))
        try:
            if ticked:
                return add(ticked)
            refusal = _("Tick at least one name.")
        except RefusedError as error:
            refusal = str(error)
    naming = Naming(target.club, director, chosen)
    verdicts = target.check([line.names for line in found.lines], naming)
    is_typed = not (target.event and target.event.is_online)
    context: dict[str, Any] = {
        "club": target.club,
        "event": target.event,
        "form": form,
        "roster": found,
        "refusal": refusal,
        "choices": choices_for(found, verdicts, naming if is_typed else None, ticked),
        "columns": columns_of(found),
    }
    return render(request, "clubs/roster.html", context, status=400 if refusal else 200)


def _read(form: RosterForm, *, in_pairs: bool) -> Roster:
    if not form.is_valid():
        raise RefusedError(
            Refusal.BAD_LIST, why=first_error_message(form.errors.as_data().popitem()[1][0])
        )
    found = read_roster(form.cleaned_data["names"], in_pairs=in_pairs, reading=form.reading)
    if not (found.lines or found.sheet):
        raise RefusedError(Refusal.NO_NAMES)
    return found


def _names_in(value: str) -> Names:
    return tuple(filter(None, map(tidy, value[:LONGEST_LINE].split("\t"))))


def _chosen(request: HttpRequest) -> Chosen:
    """Each `who` is a person's id, or nothing for someone new, and then a colon and the name."""
    answers = (value.partition(":") for value in request.POST.getlist("who"))
    return {name: int(pk[:LONGEST_ID]) if pk.isdecimal() else None for pk, _colon, name in answers}
