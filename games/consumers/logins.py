"""Sockets find out for themselves that their log-in has ended, even if no event says so."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from channels.db import database_sync_to_async

from accounts.login.identity import Login, ended

CHECK_INTERVAL = timedelta(seconds=20)

watched: dict[Callable[[], Awaitable[None]], Login] = {}
"""This process's sockets that have a player, by the way to close each."""


async def close_ended() -> None:
    if logins := set(watched.values()):
        over = await database_sync_to_async(ended)(logins)
        for close in [close for close, login in watched.items() if login in over]:
            await close()
