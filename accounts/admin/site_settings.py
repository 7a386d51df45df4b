from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.forms import BooleanField, ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.login.adapter import INVITATION
from accounts.models import Site
from accounts.models.site import new_invitation
from accounts.words.text import LineField, PlainField


class SiteForm(ModelForm[Site]):
    replaces_invitation = BooleanField(
        label=_("Replace the link"),
        help_text=_("The old one then stops working."),
        required=False,
    )

    class Meta:
        model = Site
        fields = ("name", "contact", "notice", "allows_guests", "sign_ups", "about", "privacy")
        field_classes = dict.fromkeys(fields[:3], LineField) | dict.fromkeys(fields[5:], PlainField)


@admin.register(Site)
class SiteAdmin(admin.ModelAdmin[Site]):
    form = SiteForm
    readonly_fields = ("invitation_link",)
    fields = (
        *("name", "contact", "notice", "allows_guests", "sign_ups"),
        *("invitation_link", "replaces_invitation", "about", "privacy"),
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Redirect from the list to the edit form, since the settings have only one row."""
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
