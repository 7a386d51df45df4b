"""Ticking who has come to an event with real tiles."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.refusals import RefusedError
from clubs.models import Event
from clubs.refusals import Refusal
from clubs.selectors.people import candidates
from clubs.services.attendance import mark_attendance
from clubs.views.access import at_event, for_directors, player_of
from games.refusals import refusing_failed_writes


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@at_event
@for_directors
def attendance(request: HttpRequest, event: Event) -> HttpResponse:
    """Only the boxes that were changed count, so two directors can tick at the same time."""
    offered, refusal = {one.key: one for one in candidates(event)}, ""
    shown = ticked = {key for key, one in offered.items() if one.has_come}
    if request.method == "POST":
        shown, ticked = set(request.POST.get("seen", "").split()), set(request.POST.getlist("came"))
        try:
            if not ticked - shown <= offered.keys():
                raise RefusedError(Refusal.NO_PERSON)
            came, gone = (
                [one.people for key, one in offered.items() if key in keys]
                for keys in (ticked - shown, shown - ticked)
            )
            with refusing_failed_writes(event.code):
                mark_attendance(event=event, director=player_of(request), came=came, gone=gone)
            return redirect(event)
        except RefusedError as error:
            refusal = str(error)
    context = {
        "event": event,
        "offered": offered.values(),
        "ticked": ticked,
        "seen": " ".join(sorted(shown)),
        "refusal": refusal,
    }
    return render(request, "clubs/attendance.html", context, status=400 if refusal else 200)
