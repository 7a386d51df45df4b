from django.contrib import admin
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from accounts.login.forms import AdminLoginForm
from accounts.models import Site
from accounts.sanctions.standing import is_suspended


class AdminSite(admin.AdminSite):
    site_header = site_title = lazy(
        lambda: _("%(name)s administration") % {"name": Site.to_show().name}, str
    )()
    login_form = AdminLoginForm

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        return super().has_permission(request) and user.is_authenticated and not is_suspended(user)
