from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players")

    def ready(self) -> None:
        from accounts.login import receivers  # noqa: F401
        from accounts.login.identity import clear_sessions
        from accounts.people.names import forget_old_names
        from realtime.chores import HOURLY, add_chore

        add_chore(clear_sessions, every=HOURLY)
        add_chore(forget_old_names, every=HOURLY)
