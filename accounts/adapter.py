from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts.limits import try_again_in, wait_for
from accounts.logins import accounts_for
from accounts.models import NAME_TAKEN, SignUps, Site
from accounts.names import check_name
from accounts.spelling import likeness
from accounts.text import LONGEST_NAME, bare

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
        if len(accounts) > 1:
            # A guess counts against the shared address, and so locks nobody's name out.
            self.pre_authenticate(request, username=login)
            if not (accounts := [one for one in accounts if one.check_password(password)]):
                return None
            self._rollback_login_failed_rl_usage()
        name = accounts[0].username if accounts else login
        return super().authenticate(request, username=name, password=password)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError as error:
            key = self._get_login_attempts_cache_key(request, **credentials)
            advice = try_again_in(wait_for(request, "login_failed", key=key))
            line = _("Too many failed log-ins. %(advice)s") % {"advice": advice}
            raise ValidationError(line, code=error.code) from error

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """The key that counts guesses at one password, so that a new password starts afresh.

        allauth's has the Host header, which anyone can vary.
        """
        name = str(credentials.get("username", ""))
        accounts = accounts_for(name)
        return f"{accounts[0].pk} {accounts[0].password}" if len(accounts) == 1 else likeness(name)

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
