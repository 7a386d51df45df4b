from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")
    urls = "games.urls"
    sockets = "games.routing.websocket_urlpatterns"

    def ready(self) -> None:
        from games import hooks, receivers  # noqa: F401
        from games.consumers import lobby, sweeps
        from games.policy.timing import HEARTBEAT
        from games.services.play.broadcast import pack_change, unpack_change
        from games.services.players.guests import expire_guests
        from games.services.ratings import trends
        from games.services.referee import loop, stuck
        from games.services.seating.quick_pair import pair_seekers
        from realtime.chores import HOURLY, add_chore
        from realtime.jobs import add_job_kind
        from realtime.layers import Packer, packers

        packers["table.changed"] = Packer(pack_change, unpack_change)
        add_chore(sweeps.sweep_tables, every=sweeps.TABLES_INTERVAL)
        add_chore(sweeps.sweep_presence, every=sweeps.RECHECK_INTERVAL)
        add_chore(sweeps.sweep_headers, every=sweeps.RECHECK_INTERVAL)
        add_chore(pair_seekers, every=HEARTBEAT, watches_queue=True)
        add_chore(sweeps.sweep_logins, every=sweeps.LOGINS_INTERVAL)
        add_chore(lobby.push_changes, every=lobby.PUSH_INTERVAL)
        add_chore(trends.refresh_trends, every=trends.REFRESH_INTERVAL)
        add_chore(expire_guests, every=HOURLY)
        add_job_kind(loop.STUCK_TABLE_JOBS)
        hooks.game_ended.append(stuck.forget_ended_table)
