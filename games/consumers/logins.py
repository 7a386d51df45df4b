"""A regular check that closes sockets whose log-in has ended, even if no event reported it."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from channels.db import database_sync_to_async

from accounts.login.identity import Login, invalid_logins

CHECK_INTERVAL = timedelta(seconds=20)

watched: dict[Callable[[], Awaitable[None]], Login] = {}
"""The log-in of each player's socket in this process, keyed by the function that closes it."""


async def close_ended() -> None:
    if logins := set(watched.values()):
        over = await database_sync_to_async(invalid_logins)(logins)
        for close in [close for close, login in watched.items() if login in over]:
            await close()
