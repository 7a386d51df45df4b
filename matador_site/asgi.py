"""The whole site as one ASGI application: pages, sockets and the referee."""

import os
import sys
from collections.abc import Callable
from itertools import chain
from typing import Any

from django.apps import apps
from django.core.asgi import get_asgi_application
from django.core.management import CommandError
from django.db import connection
from django.urls import re_path
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "matador_site.settings")
# Sets Django up, which must come before the imports below.
pages = get_asgi_application()

from channels.auth import AuthMiddleware  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import WebsocketDenier  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from games.services.referee.loop import referee  # noqa: E402
from matador_site import local_cache, sqlite  # noqa: E402
from matador_site.server.lanes import Lanes  # noqa: E402
from realtime.chores import add_chore  # noqa: E402
from realtime.database_trouble import DatabaseTroubleMiddleware  # noqa: E402
from realtime.locale import LocaleMiddleware  # noqa: E402
from realtime.origin import SameOriginMiddleware  # noqa: E402
from realtime.sessions import SessionMiddleware  # noqa: E402

try:
    sqlite.claim_database()
except CommandError as error:
    sys.exit(f"Matador cannot start: {error}")
add_chore(local_cache.sweep_cache, every=local_cache.SWEEP_INTERVAL)
if sqlite.sqlite_file():
    sqlite.close_after_each_request()
    add_chore(sqlite.checkpoint, every=sqlite.CHECKPOINT_INTERVAL)
else:
    connection.limit_time()  # type: ignore[attr-defined]

with_sockets = [app.sockets for app in apps.get_app_configs() if hasattr(app, "sockets")]
routes = [*chain(*map(import_string, with_sockets)), re_path("", WebsocketDenier.as_asgi())]
as_user = CookieMiddleware(SessionMiddleware(AuthMiddleware(LocaleMiddleware(URLRouter(routes)))))
sockets = SameOriginMiddleware(DatabaseTroubleMiddleware(as_user))
http = Lanes(pages)
for app in apps.get_app_configs():
    if hasattr(app, "wraps_pages"):
        http = import_string(app.wraps_pages)(http)
router = ProtocolTypeRouter({"http": http, "websocket": sockets})


async def application(
    scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
) -> None:
    # Daphne has no lifespan events, so without `serve` the first connection starts the referee.
    referee.start()
    await router(scope, receive, send)
