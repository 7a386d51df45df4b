from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RealtimeConfig(AppConfig):
    name = "realtime"
    verbose_name = _("Background work")

    def ready(self) -> None:
        from realtime import jobs, presence
        from realtime.chores import HOURLY, add_chore

        add_chore(presence.maintain_presence, every=presence.MAINTENANCE_INTERVAL)
        add_chore(jobs.remove_old_jobs, every=HOURLY)
