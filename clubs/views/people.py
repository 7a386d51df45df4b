"""A club's list of people, and each person's page."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.pages.paging import page_of
from accounts.refusals import RefusedError
from clubs.forms.clubs import MemberForm
from clubs.forms.people import MergeForm, PersonForm
from clubs.known import Known
from clubs.models import Club, Person
from clubs.selectors.people import by_name, entries_of, namesakes, partners_and_opponents
from clubs.selectors.seasons import Seasons
from clubs.services import people
from clubs.views.access import (
    View,
    at_club,
    at_person,
    attempt,
    for_directors,
    posted,
    status_of,
)
from games.forms import cleaned

PAGE_SIZE = 200
SHOWN_NAMESAKES = 10


@require_safe
@never_cache
@at_club
def everyone(request: HttpRequest, club: Club) -> HttpResponse:
    return people_page(request, club)


def people_page(
    request: HttpRequest, club: Club, refusal: RefusedError | None = None
) -> HttpResponse:
    listed = sorted(by_name(club.people.all()), key=lambda one: one.is_retired)
    context = {
        "club": club,
        "member": club.member(request.user),
        "page": page_of(request, listed, PAGE_SIZE),
        "namesakes": namesakes(listed)[:SHOWN_NAMESAKES],
        "refusal": refusal,
        "typed": request.POST,
    }
    return render(request, "clubs/people.html", context, status=400 if refusal else 200)


@require_safe
@never_cache
@at_person
def person(request: HttpRequest, found: Person) -> HttpResponse:
    table = (seasons := Seasons(found.club)).table(request.GET.get("season"))
    total = next((total for one, total in table.rows if one == found), None)
    counted = {night.event for night in total.counted} if total else set()
    placed = entries_of(found).filter(event__in=table.events).exclude(rank=None)
    nights = placed.select_related("event").order_by("-event__day", "-event")
    partners, opponents = partners_and_opponents(found, table.events)
    context = {
        "club": found.club,
        "member": found.club.member(request.user),
        "person": found,
        "seasons": seasons.listed,
        "season": table.season,
        "total": total,
        "nights": [(entry, entry.event_id in counted) for entry in nights],
        "partners": partners,
        "opponents": opponents,
    }
    return render(request, "clubs/person.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@at_person
@for_directors
def edit(request: HttpRequest, found: Person) -> HttpResponse:
    stored = {name: getattr(found, name) for name in PersonForm.base_fields}
    form = PersonForm(posted(request), initial=stored)
    if attempt(form, people.edit_person, person=found, director=request.user):
        return redirect(found)
    others = by_name(found.club.people.exclude(pk=found.pk))
    members = found.club.current_members.order_by("player__likeness")
    context: dict[str, Any] = {
        "person": found,
        "form": form,
        "similar": (similar := Known(others).similar(str(found))),
        "others": [one for one in others if one not in similar],
        "usernames": members.values_list("player__username", flat=True),
    }
    return render(request, "clubs/edit_person.html", context, status=status_of(form))


def _action(
    service: Callable[..., None], form: type[forms.Form] = forms.Form, *, actor: str = "director"
) -> View:
    """Make a POST view that calls `service` on a person, and then shows that person's page."""

    @require_POST
    @login_required
    @at_person
    def view(request: HttpRequest, found: Person) -> HttpResponse:
        try:
            service(person=found, **{actor: request.user}, **cleaned(form, request.POST))
        except RefusedError as refusal:
            messages.error(request, str(refusal))
        return redirect(found)

    return view


merge = _action(people.merge_people, MergeForm)
link = _action(people.link_account, MemberForm)
unlink = _action(people.unlink_account, actor="by")
