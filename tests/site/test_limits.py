"""Limits that the real server holds."""

import asyncio
import sys

from tests.server import Server, seat_players, wait_for
from tests.site.live import open_socket


async def test_an_oversized_message_closes_only_its_own_socket(alone):
    ((code, sessions),) = seat_players(1, **alone)
    with Server(**alone) as server:
        async with (
            open_socket(server.url, code, sessions[0]) as large,
            open_socket(server.url, code, sessions[1]) as other,
        ):
            await large.send("x" * 20_000)
            await asyncio.wait_for(large.wait_closed(), 10)
            await other.send("x" * 5000)
            while "short JSON object" not in await asyncio.wait_for(other.recv(), 10):
                pass


async def test_a_client_that_never_reads_is_cut_off():
    """Against our server class with an application that floods, to fill the kernel's buffers."""
    flood = [sys.executable, "-m", "tests.site.flood", "{port}"]
    with Server(flood, DJANGO_SETTINGS_MODULE="tests.settings") as server:
        async with open_socket(server.url, "any", "", max_queue=1):
            assert "cut off" in await asyncio.to_thread(wait_for, lambda: server.log)
