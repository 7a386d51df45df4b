from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "notifications"
    verbose_name = _("Notifications")
    urls = "notifications.urls"

    def ready(self) -> None:
        from notifications import deliveries, services, subscriptions  # noqa: F401
        from realtime.chores import HOURLY, add_chore
        from realtime.jobs import add_job_kind

        add_job_kind(deliveries.MAIL_JOBS)
        add_job_kind(deliveries.PUSH_JOBS)
        add_chore(services.remove_old_notifications, every=HOURLY)
