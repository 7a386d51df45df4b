"""What follows from allauth's and Django's own account views."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from accounts.models import User
from accounts.sockets import cut_sockets


@receiver([user_logged_out, password_changed, password_reset])
def cut_old_sockets(user: User | None, **kwargs: Any) -> None:
    if user is not None:
        cut_sockets(user.pk)
