from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class RealtimeConfig(AppConfig):
    name = "realtime"
    verbose_name = _("Background work")

    def ready(self) -> None:
        from realtime import frame_counts, jobs, layers, presence
        from realtime.chores import HOURLY, add_chore

        add_chore(presence.maintain_presence, every=presence.MAINTENANCE_INTERVAL)
        add_chore(jobs.remove_old_jobs, every=HOURLY)
        add_chore(frame_counts.tell_frame_counts, every=frame_counts.CHECK_INTERVAL)
        if settings.REDIS_URL:
            add_chore(layers.relay_events, every=layers.RECONNECT_INTERVAL)
