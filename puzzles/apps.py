from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Puzzles")
    urls = "puzzles.urls"

    def ready(self) -> None:
        from games import hooks
        from puzzles import fair_play, own_data, stock, views
        from realtime.chores import add_chore
        from realtime.jobs import add_job_kind

        add_chore(stock.check_stock, every=stock.INTERVAL)
        add_job_kind(stock.SEARCH_JOBS)
        hooks.analysis_guards.append(fair_play.guard_puzzles)
        hooks.home_cards.append(views.daily_card)
        hooks.leaderboard_tabs.append(views.leaderboard_tab)
        hooks.guest_adopted.append(own_data.adopt)
        hooks.account_exported.append(own_data.export)
        hooks.account_deleted.append(own_data.erase)
