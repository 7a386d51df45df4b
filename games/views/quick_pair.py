"""Joining and leaving the queue for a rated duel."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.pages.htmx import is_htmx
from accounts.refusals import RefusedError
from games.after_login import log_in_then_resume
from games.forms.duels import InsteadForm, SeekForm
from games.forms.table import cleaned
from games.policy.pairing import Length
from games.services.players.preferences import remember_choices
from games.services.seating.instead import bot_game_instead, slow_game_instead
from games.services.seating.quick_pair import start_seeking, stop_seeking
from games.views.new_table import note_if_resumed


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


@require_POST
def play_instead(request: HttpRequest) -> HttpResponse:
    """Leave the queue for one of the games that are offered when nobody has come."""
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("home"))
    try:
        is_slow = cleaned(InsteadForm, request.POST)["game"] == "slow"
        table = (slow_game_instead if is_slow else bot_game_instead)(player=request.user)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    note_if_resumed(request, table)
    return redirect(table)
