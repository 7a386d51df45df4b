from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from accounts.forms import AdminLoginForm
from matador_site.health import health

admin.site.site_header = admin.site.site_title = _("Matador administration")
admin.site.login_form = AdminLoginForm

manifest = TemplateView.as_view(
    template_name="manifest.webmanifest", content_type="application/manifest+json"
)

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health, name="health"),
    path("manifest.webmanifest", manifest, name="manifest"),
]
