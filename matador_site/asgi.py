"""The whole site as one ASGI application: pages, sockets and the referee."""

import os
import sys
from collections.abc import Callable
from typing import Any

from django.core.asgi import get_asgi_application
from django.core.management import CommandError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "matador_site.settings")
# Sets Django up, which must come before the imports below.
pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from games.routing import websocket_urlpatterns  # noqa: E402
from games.services.referee.loop import referee  # noqa: E402
from matador_site.exclusive import claim_database  # noqa: E402
from matador_site.pages import Pages  # noqa: E402
from realtime.locale import LocaleMiddleware  # noqa: E402
from realtime.origin import SameOriginMiddleware  # noqa: E402

try:
    claim_database()
except CommandError as error:
    sys.exit(f"Matador cannot start: {error}")

sockets = SameOriginMiddleware(
    AuthMiddlewareStack(LocaleMiddleware(URLRouter(websocket_urlpatterns)))
)
router = ProtocolTypeRouter({"http": Pages(pages), "websocket": sockets})


async def application(
    scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]
) -> None:
    # Daphne has no lifespan events, so under most launchers the first connection has to do.
    referee.start()
    await router(scope, receive, send)
