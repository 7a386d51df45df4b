from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.adapter import INVITATION
from accounts.admin_base import NameSearch, OfferedFiltersOnly, ReadOnlyAdmin, is_superuser
from accounts.forms import AdminNewUserForm, AdminUserForm, SiteForm
from accounts.models import Appeal, Sanction, Site, User
from accounts.models.site import new_invitation
from accounts.signals import activity_changed
from accounts.sockets import cut_sockets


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
        """The name is among them: it changes by the Rename action, which checks and logs it."""
        return ("username", *self.readonly_fields) if obj else ()

    def get_search_fields(self, request: HttpRequest) -> tuple[str, ...]:
        return ("username", "email") if is_superuser(request) else ("username",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return is_superuser(request)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Nobody deletes a user, whom other people's games name. Deactivating is the way."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            # Or else the old address would stay confirmed. The new one is for its owner to confirm.
            EmailAddress.objects.filter(user=obj).delete()
        if "is_active" in form.changed_data:
            reason = form.cleaned_data["reason"]
            activity_changed.send(User, user=obj, by=request.user, reason=reason)
            cut_sockets(obj.pk)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        response = super().user_change_password(request, id, form_url)
        if request.method == "POST" and response.has_header("Location"):
            cut_sockets(int(id))
        return response


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyAdmin[Sanction]):
    list_display = ("created_at", "player", "measure", "reason", "until", "in_force", "issued_by")
    readonly_fields = ("detail",)
    list_filter = ("measure", "created_at")
    list_select_related = ("player", "issued_by")
    search_fields = ("player__username",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        """All but the reader's own, since no player is told who sanctioned them."""
        return Sanction.objects.exclude(player=request.user.pk)

    @admin.display(description=_("in force"), boolean=True)
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.is_in_force


@admin.register(Appeal)
class AppealAdmin(ReadOnlyAdmin[Appeal]):
    list_display = ("created_at", "sanction__player", "sanction", "granted")
    list_filter = ("granted",)
    list_select_related = ("sanction__player",)
    search_fields = ("sanction__player__username",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Appeal]:
        return Appeal.objects.exclude(sanction__player=request.user.pk)


@admin.register(Site)
class SiteAdmin(admin.ModelAdmin[Site]):
    form = SiteForm
    readonly_fields = ("invitation_link",)
    fields = (
        *("name", "contact", "notice", "allows_guests", "sign_ups"),
        *("invitation_link", "replaces_invitation", "about", "privacy"),
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is only one, so the list is its form."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return redirect("admin:accounts_site_change", Site.objects.get_or_create(pk=1)[0].pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Site, form: Any, change: bool) -> None:
        if form.cleaned_data["replaces_invitation"]:
            obj.invitation = new_invitation()
        obj.save()

    @admin.display(description=_("invitation link"))
    def invitation_link(self, site: Site) -> str:
        return f"{settings.SITE_URL}{reverse('account_signup')}?{INVITATION}={site.invitation}"
