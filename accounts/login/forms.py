from typing import Any

from allauth.account import forms
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.forms import CharField, Form
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.login.identity import with_confirmed_address
from accounts.models.users import NAME_LENGTH
from accounts.pages.limits import count_against_limit
from accounts.spelling import likeness, tidy, validate_name
from accounts.words.text import strip_invisible


class NameField(CharField):
    """A field for a new name. It keeps invisible characters, so the validator can report them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=NAME_LENGTH, validators=[validate_name], **options)

    def to_python(self, value: object) -> str:
        return tidy(super().to_python(value) or "")


class AccountForm(Form):
    """A base form that cleans up pasted text, and offers no reset email if mail is off."""

    pasted: tuple[str, ...] = ("email", "login", "username")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.data = {name: self.data.get(name) for name in self.data}
        self.data |= {
            name: strip_invisible(self.data[name]) for name in self.pasted if name in self.data
        }
        for name, field in self.fields.items():
            # allauth's placeholders only repeat the labels.
            field.widget.attrs.pop("placeholder", None)
            if name in {"password", "oldpassword"} and not settings.MAIL_ENABLED:
                field.help_text = _("Forgotten it? Ask this site’s administrator for a reset link.")


class LoginForm(AccountForm, forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        widget = self.fields["login"].widget
        del widget.attrs["maxlength"]
        self.fields["login"] = CharField(
            label=_("Username or email"), max_length=254, widget=widget
        )

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> Any:
        typed, name = self.cleaned_data["login"], self.user.username
        if "@" not in typed and likeness(typed) != likeness(name):
            messages.info(request, _("Your name is now %(name)s.") % {"name": name})
        return super().login(request, redirect_url)


class ChangePasswordForm(AccountForm, forms.ChangePasswordForm):
    pass


class ReauthenticateForm(AccountForm, forms.ReauthenticateForm):
    pass


class SignupForm(AccountForm, forms.SignupForm):
    pasted = ("email",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(
            label=_("Username"),
            help_text=_("Other players will see this name. It can have accents and spaces."),
            widget=self.fields["username"].widget,
        )
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        if settings.MAIL_ENABLED:
            self.fields["email"].help_text = _("Never shown. It lets you reset your password.")
        else:
            self.fields["email"].help_text = _("Never shown to other players.")

    def validate_unique_email(self, value: str) -> str:
        if with_confirmed_address(value).exists():
            raise get_adapter().validation_error("email_taken")
        return value


class AddEmailForm(AccountForm, forms.AddEmailForm):
    def save(self, request: HttpRequest) -> Any:
        """Replace the user's address. A confirmed address stays until the new one is confirmed."""
        old = self.user.email
        waits = settings.MAIL_ENABLED and self.user in with_confirmed_address(old)
        address = super().save(request)
        if not waits:
            EmailAddress.objects.filter(user=self.user).exclude(pk=address.pk).delete()
            address.set_as_primary()
        if old and not waits:
            change = {"from_email": old, "to_email": address.email}
            get_adapter().send_notification_mail(
                "account/email/email_changed", self.user, change, old
            )
        return address


class ResetPasswordForm(AccountForm, forms.ResetPasswordForm):
    def clean_email(self) -> str:
        email = str(super().clean_email())
        self.users = list(with_confirmed_address(email))
        return email


class AdminLoginForm(AccountForm, AdminAuthenticationForm):
    """The admin's log-in form, with the site's rate limits, which Django's form would skip."""

    def clean(self) -> dict[str, Any]:
        if self.request is not None and not self.errors:
            count_against_limit(self.request, "login")
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data
