from typing import Any

from allauth.account import forms
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.forms import CharField, Form, Textarea
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import count_against_limit
from accounts.models.sanctions import MAX_APPEAL_LENGTH


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self, reset_link_on="password")


class ChangePasswordForm(forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _plain(self, reset_link_on="oldpassword")


def _plain(form: Form, *, reset_link_on: str = "") -> None:
    """Drop a form's placeholders, which repeat their labels, and a reset that cannot be sent."""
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


class AdminLoginForm(AdminAuthenticationForm):
    """The admin's log-in, under the site's own limits, which Django's form would skip."""

    def clean(self) -> dict[str, Any]:
        if self.request is not None and not self.errors:
            count_against_limit(self.request, "login")
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class AppealForm(Form):
    text = CharField(
        label=gettext_lazy("Why should this be looked at again?"),
        max_length=MAX_APPEAL_LENGTH,
        widget=Textarea({"rows": 4}),
    )
