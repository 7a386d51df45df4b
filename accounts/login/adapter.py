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
from accounts.words.text import LONGEST_TEXT_TO_CLEAN, strip_invisible

INVITATION = "invitation"


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": NAME_TAKEN,
        "username_password_mismatch": _("That username and password do not match."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Whether sign-ups are open to all, or this visitor has used a valid invitation link."""
        site = Site.get()
        if site.sign_ups != SignUps.INVITATION:
            return site.sign_ups == SignUps.OPEN
        if constant_time_compare(strip_invisible(request.GET.get(INVITATION, "")), site.invitation):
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
        if len(login) > LONGEST_TEXT_TO_CLEAN:
            return None
        accounts = accounts_for(login)
        # Guesses are counted per password, so a new password resets the count. An address that
        # several accounts share is counted separately, so they can still log in by name.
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
        """Whether to mail a confirmation link at sign-up or log-in: not if one was just sent."""
        with suppress(TooOftenError):
            check_limit(request, "confirm_email", key=email_address.email.lower())
            return True
        return False

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        address = emailconfirmation.email_address.email.lower()
        # If two requests arrive together, the second hits the limit, so only one mail is sent.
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
        """Mail a notice of an account change. If an address was removed, mail that address."""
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
        """Show an allauth message, but not "confirmation sent" if the site cannot send mail."""
        if settings.MAIL_ENABLED or not message_template.endswith("email_confirmation_sent.txt"):
            super().add_message(request, level, message_template, *args, **kwargs)
