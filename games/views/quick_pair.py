"""Joining and leaving the queue for a rated duel."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.pages.htmx import is_htmx
from accounts.refusals import RefusedError
from games.after_login import log_in_then_resume
from games.forms.duels import SeekForm
from games.forms.table import cleaned
from games.policy.pairing import Length
from games.services.players.preferences import remember_choices
from games.services.seating.quick_pair import start_seeking, stop_seeking


@require_POST
def seek(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return log_in_then_resume(request, reverse("home"))
    try:
        last = request.user.last_choices.get("length", Length.EITHER)
        length = cleaned(SeekForm, request.POST)["length"] or Length(last)
        start_seeking(player=request.user, length=length)
        remember_choices(request.user, length=length)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("home")


@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        stop_seeking(player_id=request.user.pk)
    return HttpResponse() if is_htmx(request) else redirect("home")
