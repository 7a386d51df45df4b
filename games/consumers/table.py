"""`/ws/t/CODE/`: one viewer's live line to one table."""

import time
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote_plus

from channels.db import database_sync_to_async
from django import db

from games.consumers.base import RegionConsumer
from games.forms.table import MoveForm, cleaned
from games.models import Table
from games.models.rooms import table_room
from games.models.tables import CODE_LENGTH
from games.presenters.board.layout import NARROW, WIDE
from games.presenters.regions import FOLDED_REGIONS, MOVE_REGIONS, Regions, notice
from games.presenters.table.invitation import site_url
from games.presenters.table.page import TablePage
from games.presenters.table.viewer import Viewer
from games.refusals import refusing_failed_writes
from games.selectors.chat import Chat, Line, chat_for
from games.selectors.state import TableState, table_state, table_versions, unpack_state
from games.services.play.broadcast import table_group
from games.services.play.turns import play_move
from realtime.batching import Batcher
from realtime.outbox import deliver
from realtime.presence import presence
from realtime.shared_read import SharedRead

RECHECK_SECONDS = 4
"""How often a ping also looks for what has no event: a lease or a wait running out."""

_open_codes: Counter[str] = Counter()
_versions = SharedRead(lambda: table_versions(list(_open_codes)), fresh_seconds=0.5)
_moves = Batcher()


class TableConsumer(RegionConsumer):
    """A table's socket. Its browser says what it `shows`: a board shape, and any open folds."""

    # Any one push is enough to act on: it has the version, and the moves on offer.
    always_sent = ("state", "turn")

    code: str
    viewer: Viewer
    state: TableState
    chat: Chat
    """Its version, and whom the viewer blocks. The lines are not kept."""
    present: frozenset[str]
    shows = ""
    is_open = False
    _settled: dict[str, object]
    _since_settled: set[str]
    """The versions at which a browser has the settled regions as they are now."""
    _unchanged: Regions
    _offline: frozenset[int]
    _recheck_at = 0.0

    async def connect(self) -> None:
        self.code = self.scope["url_route"]["kwargs"]["code"]
        if len(self.code) != CODE_LENGTH:
            await self.close()
            return
        await self.identify()
        self.shows = unquote_plus(self.scope["query_string"].decode("latin-1"))
        self.viewer = Viewer.of(self.player, site_url=self._site_url())
        await self.enter(table_room(self.code))
        # Joined before the read, so that no change can fall between the two.
        await self.join(table_group(self.code))
        try:
            regions = await self._everything()
        except (Table.DoesNotExist, db.Error):
            await self.close()
            return
        self.is_open = True
        _open_codes[self.code] += 1
        await self.accept()
        await self.send_regions(regions)
        await self._tell_of_presence()

    async def leave(self) -> None:
        await super().leave()
        if self.is_open:
            _open_codes[self.code] -= 1
            if not _open_codes[self.code]:
                del _open_codes[self.code]
            await self._tell_of_presence()

    async def answer(self, message: dict[str, str]) -> None:
        if "ping" in message:
            await self._answer_ping(message)
            return
        move = cleaned(MoveForm, message)
        with refusing_failed_writes(self.code):
            await _moves.run(
                partial(play_move, code=self.code, player_id=self.viewer.player_id, **move)
            )
        self.excuse_last_message(wholly=True)

    async def refuse(self, reason: str) -> None:
        with suppress(db.Error, Table.DoesNotExist):
            self.state = await database_sync_to_async(table_state)(self.code)
        self._settled = {}
        await self.send_regions(self._regions() | notice(reason), whole=True)

    async def table_changed(self, event: dict[str, Any]) -> None:
        state = unpack_state(event["state"])
        # Two writers' events can arrive out of order.
        if self.is_open and state.facts.version >= self.state.facts.version and state != self.state:
            self.state = state
            await self.send_regions(self._regions())

    async def table_chatted(self, event: dict[str, Any]) -> None:
        if not self.is_open or event["version"] <= self.chat.version:
            return
        if event["line"] is None or event["version"] > self.chat.version + 1:
            await self._send_everything()
            return
        line, page = Line(*event["line"]), self._page()
        is_hidden = line.author_id in self.chat.blocked or (event["is_private"] and not page.me)
        self.chat = self.chat._replace(version=event["version"])
        said = self.chat._replace(lines=[] if is_hidden else [line])
        await self.send_regions(page.chat(said, "said"))

    async def table_presence(self, event: dict[str, Any]) -> None:
        if self.is_open and await self._has_unsettled():
            await self.send_regions(self._regions())

    async def _answer_ping(self, ping: dict[str, str]) -> None:
        """Repair a move or a line that was lost on its way to this consumer, or to the browser."""
        theirs, showed, self.shows = ping["ping"], self.shows, ping.get("shows", self.shows)
        version, chat_version = 0, 0
        with suppress(db.Error, Table.DoesNotExist):
            version, chat_version = (await _versions.get()).get(self.code, (0, 0))
            if version > self.state.facts.version:
                self.state = await database_sync_to_async(table_state)(self.code)
        said = str(self.chat.version)
        if chat_version > self.chat.version or ping.get("chat", said) != said:
            await self._send_everything()
            return
        if theirs != str(self.state.facts.version):
            # Most often an update is merely on its way, so this must be as cheap as one.
            if theirs not in self._since_settled:
                self._settled = {}
            await self.send_regions(self._regions(), whole=True)
            return
        self.excuse_last_message()
        is_due = time.monotonic() >= self._recheck_at
        if self.shows != showed or (is_due and await self._has_unsettled()):
            await self.send_regions(self._regions())
        else:
            await self.send_regions(self._unchanged)

    async def _send_everything(self) -> None:
        with suppress(db.Error, Table.DoesNotExist):
            await self.send_regions(await self._everything(), whole=True)

    async def _everything(self) -> Regions:
        def read() -> tuple[TableState, Chat]:
            table = Table.objects.get(code=self.code)
            return TableState.of(table), chat_for(table, self.viewer.player_id)

        self.state, chat = await database_sync_to_async(read)()
        self.present = await presence.run(presence.members, table_room(self.code))
        self.chat, self._settled = chat._replace(lines=[]), {}
        return self._regions() | self._page().chat(chat)

    def _regions(self) -> Regions:
        """The regions that may have changed since this was last called."""
        page, names = self._page(), [*MOVE_REGIONS, *(n for n in FOLDED_REGIONS if n in self.shows)]
        if (settled := page.settled) != self._settled:
            names += [
                name
                for name in settled
                if not self._settled or self._settled[name] != settled[name]
            ]
            self._settled, self._since_settled = settled, set()
        self._since_settled.add(str(page.facts.version))
        regions = page.regions(names)
        self._unchanged, self._offline = {"state": regions["state"]}, page.offline
        return regions

    async def _has_unsettled(self) -> bool:
        self._recheck_at = time.monotonic() + RECHECK_SECONDS
        self.present = await presence.run(presence.members, table_room(self.code))
        page = self._page()
        return page.settled != self._settled or page.offline != self._offline

    async def _tell_of_presence(self) -> None:
        if self.state.facts.seat_of(self.viewer.player_id):
            await deliver(table_group(self.code), {"type": "table.presence"})

    def _page(self) -> TablePage:
        shapes = [WIDE if WIDE.name in self.shows else NARROW]
        return TablePage.of(self.state, self.viewer, time.time(), self.present, shapes)

    def _site_url(self) -> str:
        headers = dict(self.scope["headers"])
        return site_url(
            host=headers[b"host"].decode("latin-1"),
            is_secure=headers.get(b"origin", b"").startswith(b"https:"),
        )
