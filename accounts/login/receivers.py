"""Signal receivers for logging in, logging out and changing a password."""

from typing import Any

from allauth.account.signals import password_changed, password_reset, user_signed_up
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.login.guests import guest_in
from accounts.login.sockets import close_sockets
from accounts.models import User


@receiver([user_logged_out, password_changed, password_reset])
def close_old_sockets(user: User | None, **kwargs: Any) -> None:
    if user is not None:
        close_sockets(user.pk)


@receiver(user_signed_up)
def keep_face(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A guest who signs up keeps their face, though a new account's id would pick another."""
    if guest := guest_in(request.session):
        user.face = guest.shown_face
        user.save(update_fields=("face",))


@receiver(user_logged_in)
def keep_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """If the account has no language, save the language that was chosen before logging in."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if not user.language and chosen in dict(settings.LANGUAGES):
        user.language = chosen
        user.save(update_fields=("language",))


@receiver(user_logged_in)
def keep_no_name_in_the_session(request: HttpRequest, **kwargs: Any) -> None:
    """Remove the name or address that allauth stores, since a session can outlast its account."""
    for method in request.session.get("account_authentication_methods", ()):
        for key in ("username", "email"):
            method.pop(key, None)
