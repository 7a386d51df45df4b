"""Access checks for club and event pages, and helpers for handling their forms."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Club, Event, Person

View = Callable[..., HttpResponse]


def player_of(request: HttpRequest) -> User:
    """The player behind a request that has passed `login_required`."""
    return cast("User", request.user)


def directs(request: HttpRequest, club: Club) -> bool:
    member = club.member(request.user)
    return member is not None and member.is_director


def private_club_page(request: HttpRequest, club: Club) -> HttpResponse | None:
    """The 403 page if the visitor may not see this club, or None if they may."""
    if club.is_seen_by(request.user):
        return None
    return render(request, "clubs/private.html", status=403)


def at_event(view: View) -> View:
    """Decorate a view to get the event from its code, if the visitor may see the event's club."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        event = get_object_or_404(Event.objects.select_related("club"), code=code)
        return private_club_page(request, event.club) or view(request, event)

    return guarded


def for_directors(view: View) -> View:
    """Restrict a view to the club's directors. Its second argument is a club, event or person."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, found: Club | Event | Person, **more: Any) -> HttpResponse:
        if not directs(request, found if isinstance(found, Club) else found.club):
            raise PermissionDenied
        return view(request, found, **more)

    return guarded


def at_club(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **more: Any) -> HttpResponse:
        club = get_object_or_404(Club, slug=slug)
        return private_club_page(request, club) or view(request, club, **more)

    return guarded


def at_person(view: View) -> View:
    @at_club
    @wraps(view)
    def guarded(request: HttpRequest, club: Club, number: int) -> HttpResponse:
        return view(request, get_object_or_404(club.people, pk=number))

    return guarded


def download(name: str, content_type: str, content: str | bytes) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type=content_type, headers=headers)


def attempt(form: forms.Form, service: Callable[..., Any], **given: Any) -> Any:
    """Call `service` with a valid form's data. Return its result, or True if it returns nothing.

    If the form is invalid or the service refuses, return None and leave the error on the form.
    """
    if not form.is_valid():
        return None
    try:
        return service(**given, **form.cleaned_data) or True
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return None


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def status_of(form: forms.Form) -> int:
    return 400 if form.errors else 200
