from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "clubs"
    verbose_name = _("Clubs")
    urls = "clubs.urls"
    sockets = "clubs.consumers.websocket_urlpatterns"

    def ready(self) -> None:
        from accounts.signals import activity_changed
        from clubs import consumers, own_data, texts
        from clubs.services import automatic
        from clubs.views.clubs import coming_card
        from games import hooks
        from realtime.chores import add_chore
        from realtime.jobs import add_job_kind

        add_chore(consumers.push_changes, every=consumers.PUSH_INTERVAL)
        add_job_kind(automatic.EVENT_JOBS)
        hooks.game_ended.append(automatic.read_result)
        hooks.game_corrected.append(automatic.read_result)
        hooks.home_cards.append(coming_card)
        hooks.becoming_bot.append(own_data.check_has_no_events)
        hooks.account_exported.append(own_data.export)
        hooks.deletion_warnings.append(own_data.warning)
        hooks.account_deleted.append(own_data.erase)
        hooks.texts.update(texts.KINDS)
        activity_changed.connect(own_data.on_activity_changed)
