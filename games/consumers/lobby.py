"""`/ws/lobby/` and `/ws/seek/`. Each answers its browser's heartbeat with whatever has changed."""

from typing import Any

from channels.db import database_sync_to_async

from games.consumers.base import RegionConsumer
from games.consumers.shared_read import SharedRead
from games.presence import SEEKING
from games.presenters.lobby import lobby_regions, seek_regions
from games.selectors.history import unfinished_tables
from games.selectors.lobby import lobby, seek_status
from games.services.quick_pair import seek_group

_lobby = SharedRead(lobby, fresh_seconds=1)


class LobbyConsumer(RegionConsumer):
    always_sent = ("online",)

    async def connect(self) -> None:
        await self.identify()
        await self.accept()
        await self.answer({})

    async def answer(self, message: dict[str, str]) -> None:
        mine = (
            await database_sync_to_async(list)(unfinished_tables(self.player))
            if self.player
            else ()
        )
        await self.send_regions(lobby_regions(await _lobby.get(), mine=mine, viewer=self.member))


class SeekConsumer(RegionConsumer):
    """While one is open, its player counts as still there to be paired."""

    always_sent = ("seek",)

    async def connect(self) -> None:
        await self.identify()
        if self.player is None or self.player.is_guest:
            await self.close()
            return
        await self.join(seek_group(self.player.pk))
        await self.enter(SEEKING)
        await self.accept()
        await self.answer({})

    async def answer(self, message: dict[str, str]) -> None:
        status = await database_sync_to_async(seek_status)(self.scope["user"].pk)
        await self.send_regions(seek_regions(status))

    async def seek_changed(self, event: dict[str, Any]) -> None:
        await self.answer({})
