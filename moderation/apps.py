from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "moderation"
    verbose_name = _("Moderation")
    urls = "moderation.urls"

    def ready(self) -> None:
        from accounts.signals import activity_changed
        from games import hooks
        from games.models import POOL_LABELS
        from moderation.services import integrity, moderators, own_data, players, reports
        from notifications.kinds import POOL_NAMES

        POOL_NAMES.update(POOL_LABELS)
        hooks.game_ended.append(integrity.watch_for_abuse)
        hooks.game_reviewed.append(integrity.watch_for_engines)
        hooks.guest_adopted.append(own_data.adopt)
        hooks.account_exported.append(own_data.export)
        hooks.account_deleted.append(own_data.forget)
        hooks.demo_filled.append(reports.report_a_demo_message)
        activity_changed.connect(players.log_activity)
        post_migrate.connect(moderators.set_up_group, sender=self)
