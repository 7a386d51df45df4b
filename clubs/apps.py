from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "clubs"
    verbose_name = _("Clubs")
    urls = "clubs.urls"

    def ready(self) -> None:
        from accounts.signals import activity_changed  # noqa: PLC0415
        from clubs import own_data, texts  # noqa: PLC0415
        from clubs.services import online  # noqa: PLC0415
        from clubs.views.clubs import coming_card  # noqa: PLC0415
        from games import hooks  # noqa: PLC0415

        hooks.game_ended.append(online.read_result)
        hooks.game_corrected.append(online.read_result)
        hooks.chores.append(hooks.Chore(online.INTERVAL, online.attend_to_events, rests=True))
        hooks.home_cards.append(coming_card)
        hooks.becoming_bot.append(own_data.check_has_no_events)
        hooks.account_exported.append(own_data.export)
        hooks.deletion_warnings.append(own_data.warning)
        hooks.account_deleted.append(own_data.erase)
        hooks.texts.update(club=texts.CLUBS, event=texts.EVENTS)
        activity_changed.connect(own_data.on_activity_changed)
