"""Finding the account that a name or email address means, and checking that a log-in is valid."""

from collections.abc import Collection
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.db.models import F, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from accounts.models import User
from accounts.people.names import former_owner

TRIED_FOR_AN_ADDRESS = 5
"""A log-in by a shared, unconfirmed address tries this many accounts. Each costs a slow hash."""


class Login(NamedTuple):
    """The session, user and password hash that a socket had when it opened."""

    session_key: str
    user_id: int
    password: str


def accounts_for(login: str) -> list[User]:
    """The accounts that a typed username, former username or email address could mean.

    Anyone can enter any address, so several accounts may share one that nobody has confirmed.
    """
    if "@" not in login:
        found = User.objects.named(login).first() or former_owner(login)
        return [found] if found else []
    giving_it = User.objects.filter(email__iexact=login).order_by("pk")
    return list(with_confirmed_address(login) or giving_it[:TRIED_FOR_AN_ADDRESS])


def with_confirmed_address(email: str) -> QuerySet[User]:
    """The active users who have confirmed this email address, and still use it."""
    confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True)
    current = confirmed.alias(own=Lower("user__email")).filter(own=F("email"))
    return User.objects.filter(pk__in=current.values("user"), is_active=True)


def invalid_logins(logins: Collection[Login]) -> set[Login]:
    """The log-ins that are invalid: session gone, user deactivated, or password changed."""
    sessions = Session.objects.filter(
        pk__in={login.session_key for login in logins}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={login.user_id for login in logins}, is_active=True)
    keys, passwords = (
        set(sessions.values_list("pk", flat=True)),
        set(users.values_list("pk", "password")),
    )
    return {
        login
        for login in logins
        if login.session_key not in keys or (login.user_id, login.password) not in passwords
    }


def clear_sessions() -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
