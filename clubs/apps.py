from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "clubs"
    verbose_name = _("Clubs")
    urls = "clubs.urls"

    def ready(self) -> None:
        from accounts.signals import activity_changed
        from clubs import own_data, texts
        from clubs.services import online
        from clubs.views.clubs import coming_card
        from games import hooks
        from realtime.jobs import add_job_kind

        add_job_kind(online.EVENT_JOBS)
        hooks.game_ended.append(online.read_result)
        hooks.game_corrected.append(online.read_result)
        hooks.home_cards.append(coming_card)
        hooks.becoming_bot.append(own_data.check_has_no_events)
        hooks.account_exported.append(own_data.export)
        hooks.deletion_warnings.append(own_data.warning)
        hooks.account_deleted.append(own_data.erase)
        hooks.texts.update(club=texts.CLUBS, event=texts.EVENTS)
        activity_changed.connect(own_data.on_activity_changed)
