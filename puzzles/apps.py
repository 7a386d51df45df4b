from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Puzzles")
    urls = "puzzles.urls"

    def ready(self) -> None:
        from games import hooks  # noqa: PLC0415
        from puzzles import own_data, stock, views  # noqa: PLC0415

        hooks.chores.append(hooks.Chore(stock.INTERVAL, stock.restock))
        hooks.home_cards.append(views.daily_card)
        hooks.guest_adopted.append(own_data.adopt)
        hooks.account_exported.append(own_data.export)
        hooks.account_deleted.append(own_data.erase)
