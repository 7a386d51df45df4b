"""Guests, and who is behind a request.

A guest is a user whose id the session holds, without being logged in. So `request.user` stays
anonymous: allauth lets a guest sign up or log in, and keeps them out of the account pages.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Site, User
from accounts.models.users import GUEST_PREFIX
from accounts.pages.limits import count_against_limit
from accounts.refusals import Refusal, RefusedError
from accounts.spelling import likeness

GUEST_SESSION_KEY = "guest_id"
_TAG_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_TAG_LENGTH = 4


def guest_in(session: SessionBase) -> User | None:
    guest_id = session.get(GUEST_SESSION_KEY)
    if guest_id is None:
        return None
    return User.objects.filter(pk=guest_id, is_guest=True, is_active=True).first()


def player_for(user: User | AnonymousUser, session: SessionBase) -> User | None:
    return user if user.is_authenticated else guest_in(session)


def current_player(request: HttpRequest) -> User | None:
    """The registered player or guest who made a request, or None if the visitor is neither."""
    return player_for(request.user, request.session)


@contextmanager
def acting_player(request: HttpRequest) -> Iterator[User]:
    """Yield the current player, or a new guest, who is kept only if the block succeeds."""
    if not (request.user.is_authenticated or Site.get().allows_guests):
        raise RefusedError(Refusal.NO_GUESTS)
    if player := current_player(request):
        yield player
        if player.is_guest:
            User.objects.filter(pk=player.pk).update(last_login=timezone.now())
        return
    count_against_limit(request, "guest")
    with transaction.atomic():
        guest = _create_guest()
        yield guest
    request.session.cycle_key()
    request.session[GUEST_SESSION_KEY] = guest.pk


def _create_guest() -> User:
    tag = "".join(secrets.choice(_TAG_ALPHABET) for _ in range(_TAG_LENGTH))
    while True:
        guest, created = User.objects.get_or_create(
            likeness=likeness(name := GUEST_PREFIX + tag),
            defaults={"username": name, "is_guest": True, "password": make_password(None)},
        )
        if created:
            return guest
        tag += secrets.choice(_TAG_ALPHABET)
