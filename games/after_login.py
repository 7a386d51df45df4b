"""Resuming what a visitor was doing when they had to sign up or log in."""

import time

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Table
from games.policy.pairing import Length
from games.services.seating.dealing import sit
from games.services.seating.quick_pair import start_seeking

SESSION_KEY = "intention"
VALID_SECONDS = 30 * 60


def log_in_then_resume(
    request: HttpRequest, page: str, *, by: str = "", **seat: str
) -> HttpResponse:
    """Redirect to sign-up or log-in. Afterwards the visitor takes `seat`, or joins quick pair."""
    request.session[SESSION_KEY] = {
        "next": page,
        "seat": seat,
        "until": time.time() + VALID_SECONDS,
    }
    return redirect_to_login(page, "account_login" if by == "login" else "account_signup")


def resume_after_login(request: HttpRequest, player: User) -> None:
    """Do the action that `log_in_then_resume` saved, if it is recent and led to this log-in."""
    saved = request.session.pop(SESSION_KEY, None)
    page = request.POST.get("next", request.GET.get("next"))
    if saved is None or saved["next"] != page or saved["until"] < time.time():
        return
    try:
        if saved["seat"]:
            sit(player=player, **saved["seat"])
        else:
            length = Length(player.last_choices.get("length", Length.EITHER))
            start_seeking(player=player, length=length)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    except Table.DoesNotExist:
        return
