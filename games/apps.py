from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")
    urls = "games.urls"

    def ready(self) -> None:
        from games import receivers  # noqa: F401, PLC0415
