"""Carrying on, after signing up or logging in, with what the account was needed for."""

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
STANDS_SECONDS = 30 * 60


def after_logging_in(request: HttpRequest, page: str, *, by: str = "", **seat: str) -> HttpResponse:
    """Go to sign up or log in, and then sit down or, with no `seat`, look for an opponent."""
    request.session[SESSION_KEY] = {
        "next": page,
        "seat": seat,
        "until": time.time() + STANDS_SECONDS,
    }
    return redirect_to_login(page, "account_login" if by == "login" else "account_signup")


def resume_after_login(request: HttpRequest, player: User) -> None:
    """Do what was meant, if this log-in is the one that it led to."""
    meant = request.session.pop(SESSION_KEY, None)
    page = request.POST.get("next", request.GET.get("next"))
    if meant is None or meant["next"] != page or meant["until"] < time.time():
        return
    try:
        if meant["seat"]:
            sit(player=player, **meant["seat"])
        else:
            length = Length(player.last_choices.get("length", Length.EITHER))
            start_seeking(player=player, length=length)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    except Table.DoesNotExist:
        return
