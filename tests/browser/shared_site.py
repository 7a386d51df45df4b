"""`serve` with two extra routes that reset it, so that the browser tests can share one server."""

import asyncio
import random
import secrets
import sys
from urllib.parse import parse_qsl

import django
from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command

from tests.seeded.sitecustomize import seeded_secrets


class SharedSite:
    def __init__(self, application):
        self.application, self.connections = application, 0

    async def __call__(self, scope, receive, send):
        if scope["path"].startswith("/test/"):
            command = getattr(self, scope["path"].removeprefix("/test/"))
            await command(**dict(parse_qsl(scope["query_string"].decode())))
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})
            return
        self.connections += 1
        try:
            await self.application(scope, receive, send)
        finally:
            self.connections -= 1

    async def begin(self, seed, pace):
        """Clear the previous test's state. The next request starts the referee again."""
        cache.clear()
        presence.clear()
        lobby._snapshot._stale_at = 0
        settings.MATADOR_PACE = float(pace)
        vars(secrets).update(seeded_secrets(seed))
        acts._rng = random.Random(seed)

    async def end(self):
        """Wait for all work to end, so that nothing uses the database while it is being emptied."""
        while self.connections:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await referee.stop()
        await sync_to_async(lambda: None)()


if __name__ == "__main__":
    django.setup()
    from games.consumers import lobby
    from games.services.referee import acts
    from games.services.referee.loop import referee
    from matador_site.management.commands import serve
    from realtime.presence import presence

    server = serve.Server
    serve.Server = lambda application, **options: server(SharedSite(application), **options)
    call_command("serve", "--port", sys.argv[1])
