"""`/ws/t/CODE/`: one viewer's live line to one table."""

from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from django.db import DatabaseError
from django.utils import timezone

from games.consumers.base import RegionConsumer
from games.consumers.shared_read import SharedRead
from games.forms import MoveForm, cleaned
from games.models import Message, Table
from games.models.tables import CODE_LENGTH
from games.presence import presence, table_room
from games.presenters.invitation import site_url
from games.presenters.regions import Regions, notice
from games.presenters.table import TablePage, Viewer
from games.selectors.chat import chat_for
from games.selectors.state import TableState, decode_state, table_state, table_versions
from games.services.broadcast import table_group
from games.services.errors import refusing_failed_writes
from games.services.turns import play_move

_open_codes: dict[str, int] = {}
_versions = SharedRead(lambda: table_versions(list(_open_codes)), fresh_seconds=0.5)


class TableConsumer(RegionConsumer):
    # Any one frame is enough to act on: it has the version, and the moves on offer.
    always_sent = ("state", "turn")

    code: str
    viewer: Viewer
    state: TableState
    present: frozenset[str]
    is_open = False

    async def connect(self) -> None:
        self.code = self.scope["url_route"]["kwargs"]["code"]
        if len(self.code) != CODE_LENGTH:
            await self.close()
            return
        await self.identify()
        self.viewer = Viewer.of(self.player, site_url=self._site_url())
        await self.enter(table_room(self.code))
        await self._tell_of_presence()
        # Joined before the read, so that no change can fall between the two.
        await self.join(table_group(self.code))
        try:
            regions = await self._everything()
        except Table.DoesNotExist:
            await self.close()
            return
        self.is_open = True
        _open_codes[self.code] = _open_codes.get(self.code, 0) + 1
        await self.accept()
        await self.send_regions(regions)

    async def leave_rooms(self) -> None:
        await super().leave_rooms()
        if self.is_open:
            _open_codes[self.code] -= 1
            if not _open_codes[self.code]:
                del _open_codes[self.code]
            await self._tell_of_presence()

    async def answer(self, message: dict[str, str]) -> None:
        if "ping" in message:
            await self._compare_versions(message["ping"])
            return
        move = cleaned(MoveForm(message))
        with refusing_failed_writes(self.code):
            await database_sync_to_async(play_move)(
                code=self.code, player_id=self.viewer.player_id, **move
            )

    async def refuse(self, reason: str) -> None:
        with suppress(DatabaseError):
            self.state = await database_sync_to_async(table_state)(self.code)
        await self.send_regions(self._page().regions() | notice(reason), whole=True)

    async def table_changed(self, event: dict[str, Any]) -> None:
        state = decode_state(event["state"])
        # Two writers' events can arrive out of order.
        if self.is_open and state.facts.version >= self.state.facts.version and state != self.state:
            self.state = state
            await self.send_regions(self._page().regions())

    async def table_chatted(self, event: dict[str, Any]) -> None:
        if self.is_open:
            await self.send_regions(await self._everything())

    async def table_presence(self, event: dict[str, Any]) -> None:
        if self.is_open and await self._presence_has_changed():
            await self.send_regions(self._page().regions())

    async def _compare_versions(self, theirs: str) -> None:
        """An update can be lost on its way to this consumer, or from here to the browser."""
        ours = self.state.facts.version
        with suppress(DatabaseError):
            if theirs != str(ours) or (await _versions.get()).get(self.code, 0) > ours:
                await self.send_regions(await self._everything(), whole=True)
                return
        page_has_changed = await self._presence_has_changed()
        page = self._page()
        await self.send_regions(
            page.regions() if page_has_changed else page.regions(self.always_sent)
        )

    async def _everything(self) -> Regions:
        def read() -> tuple[TableState, list[Message]]:
            return table_state(self.code), chat_for(self.code, self.viewer.player_id)

        self.state, messages = await database_sync_to_async(read)()
        self.present = await presence.run(presence.members, table_room(self.code))
        page = self._page()
        return page.regions() | page.chat(messages)

    async def _presence_has_changed(self) -> bool:
        before = self._page().offline
        self.present = await presence.run(presence.members, table_room(self.code))
        return self._page().offline != before

    async def _tell_of_presence(self) -> None:
        if self.player is not None:
            await self.channel_layer.group_send(table_group(self.code), {"type": "table.presence"})

    def _page(self) -> TablePage:
        return TablePage.of(self.state, self.viewer, timezone.now().timestamp(), self.present)

    def _site_url(self) -> str:
        headers = dict(self.scope["headers"])
        return site_url(
            host=headers[b"host"].decode("latin-1"),
            is_secure=headers.get(b"origin", b"").startswith(b"https:"),
        )
