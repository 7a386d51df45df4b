import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_TAKEN
from accounts.names import check_name

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": NAME_TAKEN,
        "username_password_mismatch": _("That username and password do not match."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = str(super().clean_username(username, shallow))
        check_name(name)
        return name

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """The key that counts a name's failures. allauth's has the Host, which anyone can vary."""
        return str(credentials.get("username", "")).lower()

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not fail the sign-up that it follows."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("Could not send mail")
            messages.error(self.request, _("The email could not be sent. Please try again later."))
