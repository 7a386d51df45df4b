from django.apps import apps
from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from matador_site.about import about, privacy
from matador_site.health import health

handler400 = "matador_site.middleware.links.bad_request"

manifest = TemplateView.as_view(
    template_name="manifest.webmanifest", content_type="application/manifest+json"
)

urlpatterns = [
    # An app names its URLconf in its AppConfig, so INSTALLED_APPS is the only place that lists it.
    *(path("", include(app.urls)) for app in apps.get_app_configs() if hasattr(app, "urls")),
    path("about/", about, name="about"),
    path("privacy/", privacy, name="privacy"),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health, name="health"),
    path("manifest.webmanifest", manifest, name="manifest"),
]
