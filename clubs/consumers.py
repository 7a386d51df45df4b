"""The sockets of an event's page and its projector.

The sockets on one event share a `Room`. A chore asks each room whether its event has changed, which
takes no query. If it has, the event is read once, and each region is drawn once.
"""

import asyncio
from datetime import timedelta
from typing import Any

from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from django.http import QueryDict
from django.urls import path

from clubs.models import Event
from clubs.presenters.live import LiveEvent, Part, part
from games.consumers import RegionConsumer
from games.presenters import Regions, render_region
from realtime.presence import presence

PUSH_INTERVAL = timedelta(seconds=0.5)


class Room:
    """One event, and this process's sockets on it. `live` is None if there is no such event."""

    def __init__(self, code: str) -> None:
        self.code, self.sockets, self._turn = code, set["EventConsumer"](), asyncio.Lock()
        self.live: LiveEvent | None = None

    async def catch_up(self) -> None:
        async with self._turn:
            if self.live is None or await presence.run(self.live.is_stale):
                self.live = await database_sync_to_async(self._read)()

    def _read(self) -> LiveEvent | None:
        try:
            return LiveEvent(Event.objects.select_related("club").get(code=self.code))
        except Event.DoesNotExist:
            return None

    async def draw(self, live: LiveEvent, parts: dict[str, Part]) -> Regions:
        async with self._turn:
            if live.is_drawn(parts):
                return live.draw(parts)
            regions: Regions = await database_sync_to_async(live.draw)(parts)
            return regions


rooms: dict[str, Room] = {}


async def push_changes() -> None:
    for room in list(rooms.values()):
        await room.catch_up()
        for socket in list(room.sockets):
            if room.live is None or socket.shown != room.live.stamp:
                await socket.channel_layer.send(socket.channel_name, {"type": "event.changed"})


class EventConsumer(RegionConsumer):
    shown = ""
    """The stamp of what the page shows."""
    _room: Room | None = None

    async def connect(self) -> None:
        await self.identify()
        if self.account_id is None:
            await self.admit_onlooker()
        await self.accept()
        code, self.shown = self.scope["url_route"]["kwargs"]["code"], self.asked("seen")
        self._room = rooms.setdefault(code, Room(code))
        self._room.sockets.add(self)
        await self._room.catch_up()
        await self.answer({})

    async def answer(self, message: dict[str, str]) -> None:
        await self.event_changed({})
        await self.pong()

    async def event_changed(self, event: dict[str, Any]) -> None:
        if self._room is None or (live := self._room.live) is None:
            regions = {"main": render_region(part("closed").template, {})}
        elif self.shown != live.stamp:
            self.shown, regions = live.stamp, await self._room.draw(live, self.parts(live))
        else:
            return
        await self.send_regions(regions)
        if "main" in regions:
            # The whole page now says that the viewer can no longer see the event.
            await self.close()
            raise StopConsumer

    def parts(self, live: LiveEvent) -> dict[str, Part]:
        return live.page_parts(self.account_id, site=self.site_url())

    @property
    def account_id(self) -> int | None:
        return self.player.pk if self.player and not self.player.is_guest else None

    def asked(self, name: str) -> str:
        return str(QueryDict(self.scope["query_string"]).get(name, ""))

    async def leave(self) -> None:
        if room := self._room:
            room.sockets.discard(self)
            if not room.sockets:
                rooms.pop(room.code, None)
        await super().leave()


class ProjectorConsumer(EventConsumer):
    def parts(self, live: LiveEvent) -> dict[str, Part]:
        return live.projector_parts(self.account_id, key=self.asked("key"))


websocket_urlpatterns = [
    path("ws/e/<slug:code>/", EventConsumer.as_asgi()),
    path("ws/e/<slug:code>/projector/", ProjectorConsumer.as_asgi()),
]
