"""The channel layer for several processes: the local layer, with a relay through Redis.

An event reaches this process's own sockets at once, and nothing ever waits for Redis. Events for
other processes are dropped while Redis is down. The layers of `channels_redis` send every event
through Redis with no time limit, so a Redis that hangs would silence every socket.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from redis import RedisError
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection

from realtime.layers import Event, LocalChannelLayer, packers
from realtime.outage import redis_outage
from realtime.redis_client import TIME_LIMIT_SECONDS, try_redis

logger = logging.getLogger(__name__)

PING_SECONDS = 1
MOST_MISSED_PINGS = 2


class RelayLayer(LocalChannelLayer):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._name = secrets.token_hex(8)
        # Redis's channels belong to no database, so sites that share a Redis need a prefix.
        self._prefix = f"matador{urlsplit(settings.REDIS_URL).path}:"
        self._commands: asyncio.Queue[tuple[str, ...]] | None = None
        """The commands that wait to be written, or None while there is no connection."""
        self._missed_pings = 0
        self._has_logged_outage = False

    def is_working(self) -> bool:
        return self._commands is not None

    async def new_channel(self, prefix: str = "local") -> str:
        # A channel's name also names its leases in presence, which all processes share.
        return await super().new_channel(self._name)

    async def group_add(self, group: str, channel: str) -> None:
        if group not in self._groups:
            self._ask("SUBSCRIBE", self._prefix + group)
        await super().group_add(group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self._groups:
            self._ask("UNSUBSCRIBE", self._prefix + group)

    def deliver(self, group: str, event: Event) -> None:
        self.deliver_here(group, event)
        self._ask("PUBLISH", self._prefix + group, self._packed(event))

    def deliver_from_command(self, group: str, event: Event) -> None:
        try_redis(lambda redis: redis.publish(self._prefix + group, self._packed(event)))

    async def stay_connected(self) -> None:
        """Relay events until the connection fails. A chore then calls this again."""
        # With version 3 of the protocol, one connection can both publish and subscribe.
        connection = ConnectionPool.from_url(settings.REDIS_URL, protocol=3).make_connection()  # type: ignore[no-untyped-call]
        connection.socket_timeout = None
        try:
            async with asyncio.timeout(TIME_LIMIT_SECONDS):
                await connection.connect()
            self._commands, self._missed_pings = asyncio.Queue(), 0
            for group in self._groups:
                self._ask("SUBSCRIBE", self._prefix + group)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write(connection, self._commands))
                tasks.create_task(self._read(connection))
                tasks.create_task(self._ping())
        except* (RedisError, OSError) as errors:
            redis_outage.note_failure()
            if not self._has_logged_outage:
                self._has_logged_outage = True
                logger.warning("Redis is not answering: %r", errors.exceptions[0])
        finally:
            self._commands = None
            await connection.disconnect(nowait=True)

    def _ask(self, *command: str) -> None:
        if self._commands is not None:
            self._commands.put_nowait(command)

    async def _write(
        self, connection: AbstractConnection, commands: asyncio.Queue[tuple[str, ...]]
    ) -> None:
        while True:
            batch = [
                await commands.get(),
                *(commands.get_nowait() for _ in range(commands.qsize())),
            ]
            await connection.send_packed_command(connection.pack_commands(batch))

    async def _read(self, connection: AbstractConnection) -> None:
        own = self._name.encode()
        while True:
            answer = await connection.read_response(push_request=True)
            self._missed_pings, self._has_logged_outage = 0, False
            match answer:
                case [b"message", channel, message] if not message.startswith(own):
                    self._arrive(channel.decode().removeprefix(self._prefix), message[len(own) :])

    async def _ping(self) -> None:
        """Raise TimeoutError once Redis has gone silent. This is the time limit on the relay."""
        while self._missed_pings < MOST_MISSED_PINGS:
            self._missed_pings += 1
            self._ask("PING")
            await asyncio.sleep(PING_SECONDS)
        raise TimeoutError

    def _packed(self, event: Event) -> str:
        """An event as Redis carries it: the name of the process that sent it, and then JSON."""
        pack: Callable[[Event], Event] = packers[event["type"]].pack
        return self._name + json.dumps(pack(event))

    def _arrive(self, group: str, message: bytes) -> None:
        try:
            event = json.loads(message)
            self.deliver_here(group, packers[event["type"]].unpack(event))
        except Exception:
            logger.exception("An event for %s could not be read", group)
