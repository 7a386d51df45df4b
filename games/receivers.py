"""What the games app does after a log-in, and when an account is deactivated."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.login.guests import GUEST_SESSION_KEY, guest_in
from accounts.models import User
from accounts.signals import activity_changed
from games.after_login import resume_after_login
from games.services.players.guests import adopt_guest
from games.services.players.withdrawal import withdraw


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if not user.is_bot and (guest := guest_in(request.session)):
        adopt_guest(guest=guest, player=user)
    request.session.pop(GUEST_SESSION_KEY, None)
    resume_after_login(request, user)


@receiver(activity_changed)
def take_out_of_play(user: User, **kwargs: Any) -> None:
    if not user.is_active:
        withdraw(user)
