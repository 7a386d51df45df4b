"""What the games app does after a log-in."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import GUEST_SESSION_KEY, guest_in
from accounts.models import User
from games.services.players.guests import adopt_guest


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := guest_in(request.session):
        adopt_guest(guest=guest, player=user)
    request.session.pop(GUEST_SESSION_KEY, None)
