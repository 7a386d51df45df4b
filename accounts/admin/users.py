from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import NameSearch, OfferedFiltersOnly, is_superuser
from accounts.login.forms import NameField
from accounts.login.sockets import close_sockets
from accounts.models import User
from accounts.models.sanctions import MAX_REASON_LENGTH
from accounts.people.names import check_name
from accounts.signals import activity_changed
from accounts.words.text import PlainField, strip_invisible


class AdminNewUserForm(AdminUserCreationForm[User]):
    username = NameField(label=_("Username"))

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        check_name(name)
        return name


class AdminUserForm(UserChangeForm[User]):
    reason = PlainField(
        label=_("Reason"),
        help_text=_("For the moderation log, if you change whether they are active."),
        max_length=MAX_REASON_LENGTH,
        required=False,
    )

    def clean_email(self) -> str:
        return strip_invisible(self.cleaned_data["email"]).lower()

    def clean(self) -> dict[str, Any] | None:
        keeps_rights = all(map(self.cleaned_data.get, ("is_active", "is_staff", "is_superuser")))
        if self.instance.is_last_superuser and self.instance.is_active and not keeps_rights:
            raise ValidationError(_("This is the only superuser. Make another one first."))
        return super().clean()


@admin.register(User)
class UserAdmin(OfferedFiltersOnly, NameSearch[User], auth_admin.UserAdmin[User]):
    """The admin of users. Only a superuser edits one, or sees their email address and rights."""

    form = AdminUserForm
    add_form = AdminNewUserForm
    list_display = ("username", "is_guest", "is_active", "is_staff", "date_joined")
    list_filter = ("is_guest", "is_bot", "is_active", "is_staff", "date_joined")
    readonly_fields = ("is_guest", "last_login", "date_joined")
    show_full_result_count = False
    fieldsets = (
        (None, {"fields": ("username", "is_guest", "last_login", "date_joined")}),
        (_("Log-in"), {"fields": ("password", "email", "is_active", "reason")}),
        (_("Permissions"), {"fields": ("is_staff", "is_superuser", "groups", "user_permissions")}),
    )

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        return super().get_fieldsets(request, obj) if is_superuser(request) else self.fieldsets[:1]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        """Lock the username too. It is changed by the Rename action, which checks and logs it."""
        return ("username", *self.readonly_fields) if obj else ()

    def get_search_fields(self, request: HttpRequest) -> tuple[str, ...]:
        return ("username", "email") if is_superuser(request) else ("username",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return is_superuser(request)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Users are deactivated and never deleted, since other people's games refer to them."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            # Deleted, or the old address would stay confirmed. The user must confirm the new one.
            EmailAddress.objects.filter(user=obj).delete()
        if "is_active" in form.changed_data:
            reason = form.cleaned_data["reason"]
            activity_changed.send(User, user=obj, by=request.user, reason=reason)
            close_sockets(obj.pk)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        response = super().user_change_password(request, id, form_url)
        if request.method == "POST" and response.has_header("Location"):
            close_sockets(int(id))
        return response
