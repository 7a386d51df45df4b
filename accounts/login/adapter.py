from contextlib import suppress
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts.login.identity import accounts_for
from accounts.models import NAME_TAKEN, SignUps, Site
from accounts.pages.limits import TooOftenError, check_limit, count_against_limit, take_back_try
from accounts.people.names import check_name
from accounts.spelling import likeness
from accounts.words.text import LONGEST_NAME, bare

INVITATION = "invitation"


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": NAME_TAKEN,
        "username_password_mismatch": _("That username and password do not match."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Whether anyone may sign up, or else this visitor has followed the current invitation."""
        site = Site.get()
        if site.sign_ups != SignUps.INVITATION:
            return site.sign_ups == SignUps.OPEN
        if constant_time_compare(bare(request.GET.get(INVITATION, "")), site.invitation):
            request.session[INVITATION] = site.invitation
        return bool(request.session.get(INVITATION) == site.invitation)

    def format_email_subject(self, subject: str) -> str:
        return f"[{Site.get().name}] {subject}"

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = str(super().clean_username(username, shallow))
        check_name(name)
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        login, password = credentials["username"], credentials["password"]
        if len(login) > LONGEST_NAME:
            return None
        accounts = accounts_for(login)
        # Guesses are counted against the password, so that a new password starts afresh. An email
        # address that several accounts give has its own count, and so locks nobody's name out.
        key = (accounts[0].pk, accounts[0].password) if len(accounts) == 1 else likeness(login)
        try:
            count_against_limit(request, "password_guess", key=key)
        except TooOftenError as error:
            line = _("Too many failed log-ins. %(advice)s") % {"advice": error.advice}
            raise ValidationError(line, code="too_many_login_attempts") from error
        if len(accounts) > 1:
            accounts = [account for account in accounts if account.check_password(password)]
            if not accounts:
                return None
        name = accounts[0].username if accounts else login
        if user := super().authenticate(request, username=name, password=password):
            take_back_try(request, "password_guess", key=key)
        return user

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: Any, signup: bool
    ) -> bool:
        """Whether signing up or logging in sends a link. It does not if one was just sent."""
        with suppress(TooOftenError):
            check_limit(request, "confirm_email", key=email_address.email.lower())
            return True
        return False

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        address = emailconfirmation.email_address.email.lower()
        # Of two requests that arrive together, the second leaves the sending to the first.
        with suppress(TooOftenError):
            count_against_limit(request, "confirm_email", key=address)
            super().send_confirmation_mail(request, emailconfirmation, signup)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Queue an email, if the site can send any."""
        if settings.MAIL_ENABLED:
            super().send_mail(template_prefix, email, context)

    def send_notification_mail(
        self, template_prefix: str, user: Any, context: Any = None, email: str | None = None
    ) -> None:
        """Tell of a change. An address that was removed is told itself, as no other is left."""
        email = email or (context or {}).get("deleted_email")
        super().send_notification_mail(template_prefix, user, context, email)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        """Show one of allauth's messages, unless it tells of an email that the site cannot send."""
        if settings.MAIL_ENABLED or not message_template.endswith("email_confirmation_sent.txt"):
            super().add_message(request, level, message_template, *args, **kwargs)
