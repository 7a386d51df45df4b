from typing import Any

from allauth.account import forms
from django.conf import settings
from django.forms import Form
from django.utils.translation import gettext as _


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self, reset_link_on="password")


class ChangePasswordForm(forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self, reset_link_on="oldpassword")


def _plain(form: Form, *, reset_link_on: str = "") -> None:
    """Drops placeholders that repeat their labels, and the offer of a reset that cannot be sent."""
    for name, field in form.fields.items():
        field.widget.attrs.pop("placeholder", None)
        if name == reset_link_on and not settings.MAIL_ENABLED:
            field.help_text = ""


class SignupForm(forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self)
        self.fields["username"].help_text = _("Other players will see this name.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        if settings.MAIL_ENABLED:
            self.fields["email"].help_text = _("Never shown. It lets you reset your password.")
        else:
            self.fields["email"].help_text = _("Never shown to other players.")
