"""`/ws/lobby/` updates the home page's lists and header, and `/ws/inbox/` only a header."""

import time
from datetime import timedelta
from typing import Any, NamedTuple

from channels.db import database_sync_to_async

from games.consumers.base import RegionConsumer
from games.models.rooms import LOBBY, seats_topic
from games.presenters.lobby import online_region, people_region, tables_region
from games.selectors.lobby import Lobby, OwnLobby, lobby, own_lobby
from games.selectors.people import Acquaintance, KnownPlayers, known_players
from realtime import stamps
from realtime.presence import SITE, presence
from realtime.shared_read import SharedRead

PUSH_INTERVAL = timedelta(seconds=1)
ONLINE_SECONDS = 8
"""The least time between two pushes that only say who is online, which changes all the time."""


class LobbySnapshot(NamedTuple):
    stamp: object
    online: frozenset[str]
    lobby: Lobby


class LobbyReader:
    """Reads the lobby again only when something in it has changed."""

    last: LobbySnapshot | None = None

    def look(self) -> LobbySnapshot:
        stamp, online, last = stamps.current_stamp(LOBBY), presence.members(SITE), self.last
        if last and last.online == online:
            # Tabs compare this set by identity, which is cheap however many are online.
            online = last.online
        kept = (
            last.lobby
            if last and last.stamp == stamp and last.lobby.is_still_valid(online)
            else None
        )
        self.last = LobbySnapshot(stamp, online, kept or lobby(online))
        return self.last


_snapshot = SharedRead(LobbyReader().look, fresh_seconds=1)


class LobbyConsumer(RegionConsumer):
    always_sent = ("online",)
    refusals_in = "online"

    _own: OwnLobby
    _known = KnownPlayers()
    _people: list[Acquaintance] | None = None
    _own_stamp: object = None
    _shown: LobbySnapshot | None = None
    _shown_at = 0.0

    async def connect(self) -> None:
        await self.identify()
        await self.admit_onlooker()
        await self.accept()
        await self.answer({})

    async def answer(self, message: dict[str, str]) -> None:
        if (snapshot := await _snapshot.get()) is None:
            return
        regions = online_region(snapshot.online, snapshot.lobby.seekers, viewer=self.member)
        # Whatever changes a player's own seats changes the lobby too.
        if self._shown is None or snapshot.lobby is not self._shown.lobby:
            if await self._own_seats_have_changed():
                await database_sync_to_async(self._read_own)()
            regions |= tables_region(snapshot.lobby, self._own)
        if (people := self._known.now(snapshot.online, snapshot.lobby.playing)) != self._people:
            self._people = people
            regions |= people_region(people)
        self._shown, self._shown_at = snapshot, time.monotonic()
        await self.send_regions(regions)
        await self.catch_up_header()

    def is_behind(self, snapshot: LobbySnapshot) -> bool:
        if (shown := self._shown) is None:
            return False
        is_due = time.monotonic() - self._shown_at >= ONLINE_SECONDS
        return shown.lobby is not snapshot.lobby or (is_due and shown.online is not snapshot.online)

    def _read_own(self) -> None:
        self._own, self._known = own_lobby(self.player), known_players(self.player)

    async def _own_seats_have_changed(self) -> bool:
        topic = seats_topic(self.player.pk if self.player else None)
        before, self._own_stamp = self._own_stamp, await presence.run(stamps.current_stamp, topic)
        return before != self._own_stamp

    async def lobby_changed(self, event: dict[str, Any]) -> None:
        await self.answer({})


async def push_changes() -> None:
    """Update this process's lobby sockets if the lobby has changed."""
    tabs = [tab for tab in RegionConsumer.onlookers if isinstance(tab, LobbyConsumer)]
    if tabs and (snapshot := await _snapshot.get()):
        for tab in tabs:
            if tab.is_behind(snapshot):
                await tab.channel_layer.send(tab.channel_name, {"type": "lobby.changed"})


class InboxConsumer(RegionConsumer):
    """The socket for pages other than the lobby and tables. It updates only the header."""

    async def connect(self) -> None:
        await self.identify()
        if self.player is None:
            await self.close()
            return
        await self.accept()
        await self.answer({})

    async def answer(self, message: dict[str, str]) -> None:
        await self.pong()
