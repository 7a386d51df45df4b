from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "notifications"
    verbose_name = _("Notifications")
    urls = "notifications.urls"

    def ready(self) -> None:
        from notifications import subscriptions  # noqa: F401, PLC0415
