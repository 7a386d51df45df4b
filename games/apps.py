from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")
    urls = "games.urls"

    def ready(self) -> None:
        from games import hooks, receivers  # noqa: F401, PLC0415
        from games.consumers import lobby, logins  # noqa: PLC0415
        from games.services.analysis import reviews  # noqa: PLC0415

        hooks.game_ended.append(reviews.review_ended_game)
        hooks.chores.append(hooks.Chore(logins.CHECK_INTERVAL, logins.close_ended))
        hooks.chores.append(hooks.Chore(lobby.PUSH_INTERVAL, lobby.push_changes))
