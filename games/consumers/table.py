"""`/ws/t/CODE/`: the socket that keeps one viewer's table page up to date, and takes moves."""

import time
from contextlib import suppress
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django import db

from games.consumers.base import RegionConsumer
from games.forms.table import MoveForm, cleaned
from games.models import Table
from games.models.rooms import looking_room, table_room
from games.models.tables import CODE_LENGTH
from games.policy.timing import PRESENT_AFTER_HIDING
from games.presenters.regions import Regions, frame, notice
from games.presenters.table.page import offline_seats
from games.presenters.table.screen import Display, Screen
from games.presenters.table.sources import unversioned_facts
from games.presenters.table.viewer import Viewer
from games.refusals import refusing_failed_writes
from games.selectors.chat import Chat, Line, chat_for
from games.selectors.state import TableState, table_state
from games.services.play.attendance import note_gone, note_looking, note_shown, present_at
from games.services.play.broadcast import followers, table_group
from games.services.play.memory import remember
from games.services.play.turns import play_move
from realtime.batching import Batcher
from realtime.presence import presence

HIDDEN = "hidden"

_moves = Batcher(followers)


class TableConsumer(RegionConsumer):
    viewer: Viewer
    display: Display
    state: TableState
    chat: Chat
    """The chat's version, and whom the viewer blocks. Its lines are not kept."""
    present: frozenset[str]
    screen: Screen
    is_open = False
    _has_shown_deal = False

    async def connect(self) -> None:
        self.code = self.scope["url_route"]["kwargs"]["code"]
        if len(self.code) != CODE_LENGTH:
            await self.close()
            return
        await self.identify()
        if self.player is None:
            await self.admit_onlooker(self.code)
        self.display, self.is_looking = Display.read(self.query), HIDDEN not in self.query
        # Joined before the read, so that no change can fall between the two.
        await self.join(table_group(self.code))
        try:
            chat = await self._read_everything()
        except (Table.DoesNotExist, db.Error):
            await self.close()
            return
        if self.player is not None and not self._is_seated:
            await self.admit_onlooker(self.code)
        if self._is_seated or self.state.facts.is_waiting:
            await self.enter(table_room(self.code))
            if not self.query:
                # Only programs send no query. They report no visibility, so count as looking.
                await self.enter(looking_room(self.code))
        await self._note_looking()
        await self._read_presence()
        self.screen = Screen.of(self.state, self.viewer, self.display, self.present, None)
        self.is_open = True
        followers.add(self)
        await self.accept()
        await self._send_whole(self.screen.page.chat(chat))
        await self.catch_up_header()
        await self._announce_presence()

    async def leave(self) -> None:
        followers.discard(self)
        await super().leave()
        if self.is_open:
            if self._is_seated:
                await presence.run(note_gone, self.state.facts, self.viewer.player_id)
            await self._announce_presence()

    async def answer(self, message: dict[str, str]) -> None:
        if "ping" in message:
            await self._answer_ping(message)
            return
        move = cleaned(MoveForm, message)
        with refusing_failed_writes(self.code):
            await _moves.run(
                partial(play_move, code=self.code, player_id=self.viewer.player_id, **move)
            )
        self.refund_last_message(wholly=True)

    async def refuse(self, reason: str) -> None:
        with suppress(db.Error, Table.DoesNotExist):
            self.state = await database_sync_to_async(table_state)(self.code)
        self._redraw()
        await self._send_whole(notice(reason))

    async def table_changed(self, event: dict[str, Any]) -> None:
        state: TableState = event["state"]
        # Events can arrive out of order.
        if self.is_open and state.facts.progress > self.state.facts.progress:
            if self.state.facts.is_waiting:
                # Only seated players announce their presence, so a new sitter's is not yet known.
                await self._read_presence()
            self.state = state
            await self._send_changes()

    async def table_chatted(self, event: dict[str, Any]) -> None:
        if not self.is_open or event["version"] <= self.chat.version:
            return
        if event["line"] is None or event["version"] > self.chat.version + 1:
            await self._send_everything()
            return
        line = Line(*event["line"])
        is_hidden = line.author_id in self.chat.blocked or (
            event["is_private"] and not self._is_seated
        )
        self.chat = self.chat._replace(version=event["version"])
        said = self.chat._replace(lines=[] if is_hidden else [line])
        await self.send_frame(self.screen.chat_frame(said))

    async def table_presence(self, event: dict[str, Any]) -> None:
        if self.is_open:
            await self._read_presence()
            if self.would_show_otherwise(self.present):
                await self._send_changes()

    def would_show_otherwise(self, present: frozenset[str]) -> bool:
        """Whether the page is out of date in a way that the table's version does not show."""
        was = self.screen.page
        page = was._replace(now=time.time(), offline=offline_seats(was.facts, was.me, present))
        return unversioned_facts(page) != unversioned_facts(was)

    async def _answer_ping(self, ping: dict[str, str]) -> None:
        """Answer a ping, in which a page says what it shows, and send whatever the page lacks."""
        displayed, said = self.display, str(self.chat.version)
        if "shows" in ping:
            self.display, was_looking = Display.read(ping["shows"]), self.is_looking
            self.is_looking = HIDDEN not in ping["shows"]
            if self.is_looking and not was_looking:
                self.header_stamp_sent = None
                await self.catch_up_header()
            elif was_looking and not self.is_looking and self.state.facts.clock_is_about_to_start:
                await presence.run(
                    note_looking, self.code, self.viewer.player_id, PRESENT_AFTER_HIDING
                )
        await self._note_looking()
        if ping.get("chat", said) != said:
            await self._send_everything()
        elif ping["ping"] != str(self.state.facts.version):
            self._redraw()
            await self._send_whole({})
        else:
            self.refund_last_message()
            if self.display != displayed:
                await self._send_changes()
            else:
                await self.send_frame(frame({"state": self.screen.regions["state"]}))

    def in_every_frame(self) -> Regions:
        return self.screen.essentials if self.is_open else {}

    async def _send_changes(self) -> None:
        before = self._redraw()
        await self.send_frame(self.screen.frame_since(before))

    async def _send_whole(self, more: Regions) -> None:
        await self.send_frame(frame(self.screen.regions | more))

    async def _send_everything(self) -> None:
        with suppress(db.Error, Table.DoesNotExist):
            chat = await self._read_everything()
            self._redraw()
            await self._send_whole(self.screen.page.chat(chat))

    def _redraw(self) -> Screen:
        """Bring `self.screen` up to date, and return the previous screen."""
        before = self.screen
        self.screen = Screen.of(self.state, self.viewer, self.display, self.present, before)
        return before

    async def _read_everything(self) -> Chat:
        def read() -> tuple[TableState, Chat]:
            table = Table.objects.get(code=self.code)
            self.viewer = Viewer.of(self.player, site_url=self.site_url())
            found = TableState.of(table), chat_for(table, self.viewer.player_id)
            remember(table)
            return found

        chat: Chat
        self.state, chat = await database_sync_to_async(read)()
        self.chat = chat._replace(lines=[])
        return chat

    async def _note_looking(self) -> None:
        """Record that the player has the table in view, if the page is visible.

        This is repeated while a clock is about to start, and done once after the deal. It is called
        when the page connects or pings, since a frame sent to the page may never have arrived.
        """
        facts = self.state.facts
        if self.is_looking and (facts.clock_is_about_to_start or not self._has_shown_deal):
            self._has_shown_deal = not facts.is_waiting
            await presence.run(note_shown, facts, self.viewer.player_id)

    async def _read_presence(self) -> None:
        self.present = (await presence.run(present_at, self.state.facts))[self.code]

    @property
    def _is_seated(self) -> bool:
        return self.state.facts.seat_of(self.viewer.player_id) is not None

    async def _announce_presence(self) -> None:
        if self._is_seated:
            await self.channel_layer.group_send(table_group(self.code), {"type": "table.presence"})
