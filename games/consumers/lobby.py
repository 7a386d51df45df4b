"""`/ws/lobby/` and `/ws/seek/`. Each answers its browser's ping with whatever has changed."""

from typing import Any

from channels.db import database_sync_to_async

from games.consumers.base import RegionConsumer
from games.models.rooms import SEEKING
from games.presenters.lobby import lobby_regions, seek_regions
from games.selectors.lobby import lobby, own_lobby
from games.selectors.summons import summons_for
from games.services.seating.quick_pair import seek_group
from realtime.shared_read import SharedRead

_lobby = SharedRead(lobby, fresh_seconds=1)


class LobbyConsumer(RegionConsumer):
    always_sent = ("online",)

    async def connect(self) -> None:
        await self.identify()
        await self.accept()
        await self.answer({})

    async def answer(self, message: dict[str, str]) -> None:
        own = await database_sync_to_async(own_lobby)(self.player)
        await self.send_regions(lobby_regions(await _lobby.get(), own, viewer=self.member))


class SeekConsumer(RegionConsumer):
    """The socket that calls a player to a table. While it is open, they can be paired."""

    always_sent = ("seek",)

    async def connect(self) -> None:
        await self.identify()
        if self.player is None:
            await self.close()
            return
        await self.join(seek_group(self.player.pk))
        await self.enter(SEEKING)
        await self.accept()
        await self.answer({})

    async def answer(self, message: dict[str, str]) -> None:
        if self.player is not None:
            at = self.scope["url_route"]["kwargs"].get("code", "")
            summons = await database_sync_to_async(summons_for)(self.player.pk, at=at)
            await self.send_regions(seek_regions(summons))

    async def seek_changed(self, event: dict[str, Any]) -> None:
        await self.answer({})
