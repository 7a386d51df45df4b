"""The chores that find this process's sockets that are behind, so that pages need not keep asking.

An event is lost if Redis is down, or if the process that made it dies before sending it. Some
changes have no event at all, such as a lease in presence running out.
"""

import asyncio
from datetime import timedelta

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from accounts.login.identity import invalid_logins
from accounts.login.sockets import user_group
from games.consumers.base import CLOSE_IDENTITY_CHANGED, RegionConsumer
from games.consumers.table import TableConsumer
from games.models import Table
from games.selectors.state import TableState, stored_progress
from games.services.play.attendance import present_at
from games.services.play.broadcast import followers, groups_for
from games.services.play.memory import remember
from realtime import stamps
from realtime.batching import in_batches
from realtime.presence import presence

TABLES_INTERVAL = timedelta(seconds=0.75)
ON_ITS_WAY_SECONDS = 0.25
"""How long an event may take to arrive before it counts as lost."""
RECHECK_INTERVAL = timedelta(seconds=8)
LOGINS_INTERVAL = timedelta(seconds=20)
BATCH = 50
"""How many tables or sockets one read covers. Moves go on between the reads."""
HEADER_PAUSE_SECONDS = 0.02
"""Each header takes several queries, and after Redis restarts, every header looks changed."""


async def sweep_tables() -> None:
    """Compare each table's followers with the database, and send them what they have missed."""
    if not followers:
        return
    stored = await database_sync_to_async(stored_progress)({each.code for each in followers})
    await asyncio.sleep(ON_ITS_WAY_SECONDS)
    layer, behind = get_channel_layer(), set[str]()
    for follower in followers:
        if (progress := stored.get(follower.code)) is None:
            continue
        if progress.table > follower.state.facts.progress:
            behind.add(follower.code)
        if isinstance(follower, TableConsumer) and progress.chat > follower.chat.version:
            event = {"type": "table.chatted", "version": progress.chat, "line": None}
            await layer.send(follower.channel_name, event)
    for codes in in_batches(behind, BATCH):
        for state in await database_sync_to_async(_read_tables)(codes):
            event = {"type": "table.changed", "state": state}
            for group in groups_for(state):
                layer.deliver_here(group, event)


def _read_tables(codes: list[str]) -> list[TableState]:
    states = []
    for table in Table.objects.filter(code__in=codes).with_seats():
        states.append(state := TableState.of(table))
        remember(table, state=state)
    return states


async def sweep_presence() -> None:
    """Find the tables' pages that are wrong about who is offline, or who has been away too long."""
    sockets = [each for each in followers if isinstance(each, TableConsumer)]
    for batch in in_batches(sockets, BATCH):
        present = await presence.run(present_at, *(socket.state.facts for socket in batch))
        for socket in batch:
            if socket.would_show_otherwise(present[socket.code]):
                await socket.channel_layer.send(socket.channel_name, {"type": "table.presence"})
        await asyncio.sleep(0)


async def sweep_headers() -> None:
    """Find the pages whose header has changed."""
    for batch in in_batches(RegionConsumer.logins.items(), BATCH):
        topics = {socket: user_group(login.user_id) for socket, login in batch}
        current = await presence.run(stamps.current_stamps, topics.values())
        for socket, topic in topics.items():
            if topic not in current or current[topic] != socket.header_stamp_sent:
                event = {"type": "user.header_changed", "except_at": ""}
                await socket.channel_layer.send(socket.channel_name, event)
                await asyncio.sleep(HEADER_PAUSE_SECONDS)
        await asyncio.sleep(0)


async def sweep_logins() -> None:
    """Close the sockets whose log-in has ended."""
    if logins := set(RegionConsumer.logins.values()):
        ended = await database_sync_to_async(invalid_logins)(logins)
        for socket in [each for each, login in RegionConsumer.logins.items() if login in ended]:
            await socket.close(CLOSE_IDENTITY_CHANGED)
