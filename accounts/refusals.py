"""Refused requests. A refusal is a code and values, and is translated only when it is shown."""

from django.core.exceptions import ValidationError
from django.db.models import TextChoices
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _


class RefusedError(Exception):
    """A request that was refused, and changed nothing. Each app lists its own refusals."""

    def __init__(self, refusal: TextChoices, /, **values: object) -> None:
        super().__init__(refusal.value)
        self.refusal, self.values = refusal, values

    @property
    def code(self) -> str:
        return str(self.refusal.value)

    def __str__(self) -> str:
        """The reason, in the active language."""
        return str(self.refusal.label) % self.values


class Refusal(TextChoices):
    CLOSED_ACCOUNT = "closed_account", _("That account is closed.")
    NO_GUESTS = "no_guests", _("You need an account to play on this site. Log in first.")
    OWN_FOLLOW = "own_follow", _("You cannot follow yourself.")
    TOO_MANY_FOLLOWED = "too_many_followed", _("You can follow %(limit)d players at most.")
    LAST_SUPERUSER = (
        "last_superuser",
        _("You are this site’s only superuser. Make another one first."),
    )
    SANCTIONED = "sanctioned", _("%(measure)s: %(reason)s")
    SANCTIONED_UNTIL = "sanctioned_until", _("%(measure)s until %(until)s: %(reason)s")


def first_error_message(error: ValidationError) -> object:
    """A validation error's first message, as a lazy string that is translated when it is shown."""
    return lazy(lambda: error.messages[0], str)()
