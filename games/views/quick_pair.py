"""Joining and leaving the queue for a rated duel."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.refusals import RefusedError
from games.presenters.lobby import seek_regions
from games.presenters.regions import frame
from games.services.seating.quick_pair import start_seeking, stop_seeking
from games.views.htmx import wants_frame


@require_POST
def seek(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("account_signup")
    try:
        start_seeking(player=request.user)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("home")


@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        stop_seeking(player_id=request.user.pk)
    return HttpResponse(frame(seek_regions(None))) if wants_frame(request) else redirect("home")
