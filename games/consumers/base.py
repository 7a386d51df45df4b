"""What every socket shares: who is on it, its limits, and sending only what changed."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.guests import player_for
from accounts.models import User
from accounts.sockets import user_group
from games.consumers.allowance import Allowance, allowance_of
from games.policy import limits
from games.presence import PAGE, SITE, member_name, member_room, presence
from games.presenters.regions import Regions, frame, notice, standing_banner
from games.services.errors import RefusedError

Source = Callable[[], Awaitable[dict[str, Any]]]

CLOSE_IDENTITY_CHANGED = 4001
CLOSE_SUSPENDED = 4003
CLOSE_OVER_LIMIT = 4008


class RegionConsumer(AsyncWebsocketConsumer):
    always_sent: tuple[str, ...] = ()
    player: User | None = None
    member = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._sent: dict[str, int] = {}
        self._leases: list[tuple[str, str]] = []
        self._joined: list[str] = []
        self._own_allowance = self._shared_allowance = Allowance()

    async def __call__(self, scope: Any, receive: Source, send: Any) -> None:
        """As Channels', less a new task and a hop to the database thread for every message."""
        self.scope, self.base_send = scope, send
        self.channel_layer = get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        sources = (receive, partial(self.channel_layer.receive, self.channel_name))
        turn = asyncio.Lock()
        pumps = [asyncio.create_task(self._pump(source, turn)) for source in sources]
        try:
            with suppress(StopConsumer):
                await asyncio.gather(*pumps)
        finally:
            for pump in pumps:
                # A second cancellation would interrupt the Redis layer's cleaning up.
                if not pump.cancelling():
                    pump.cancel()
            # Here rather than in `disconnect`, which an error or a cancellation skips.
            await self.leave()

    async def _pump(self, source: Source, turn: asyncio.Lock) -> None:
        while True:
            message = await source()
            # Not released on an error, so that nothing more is handled after one.
            await turn.acquire()
            await getattr(self, get_handler_name(message))(message)
            turn.release()
            # A socket with a backlog must not keep the others waiting.
            await asyncio.sleep(0)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self._own_allowance.spend() and self._shared_allowance.spend()):
            await self._turn_away(_("That is too many messages. Wait a moment."))
        try:
            await self.answer(read_message(text_data))
        except RefusedError as refusal:
            await self.refuse(str(refusal))

    def excuse_last_message(self, *, wholly: bool = False) -> None:
        """It does not count against the player; `wholly`, nor against this socket."""
        self._shared_allowance.refund()
        if wholly:
            self._own_allowance.refund()

    async def answer(self, message: dict[str, str]) -> None:
        raise NotImplementedError

    async def refuse(self, reason: str) -> None:
        await self.send_regions(notice(reason), whole=True)

    async def identify(self) -> None:
        self.player = await database_sync_to_async(player_for)(
            self.scope["user"], self.scope["session"]
        )
        browser = self.scope["cookies"].get(settings.CSRF_COOKIE_NAME) or self.channel_name
        self.member = member_name(self.player.pk if self.player else None, browser)
        self._shared_allowance = allowance_of(self.member)
        await self._lease(member_room(self.member), self.channel_name)
        if len(await presence.run(presence.members, member_room(self.member))) > limits.SOCKETS:
            await self.accept()
            await self._turn_away(_("You have too many pages open. Close some of them."))
        await self.enter(SITE)
        if self.player is not None:
            await self.join(user_group(self.player.pk))

    async def join(self, group: str) -> None:
        self._joined.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def enter(self, room: str) -> None:
        """Be present for just as long as this socket is, in place of the page that opened it."""
        await self._lease(room, self.member)
        await presence.run(presence.leave, room, self.member, PAGE)

    async def leave(self) -> None:
        for room, member in self._leases:
            await presence.run(presence.leave, room, member, self.channel_name)
        for group in self._joined:
            # A layer that is down has forgotten the group anyway.
            with suppress(Exception):
                await self.channel_layer.group_discard(group, self.channel_name)

    async def user_cut(self, event: dict[str, Any]) -> None:
        await self.close(CLOSE_SUSPENDED if event["is_suspended"] else CLOSE_IDENTITY_CHANGED)
        raise StopConsumer

    async def user_told(self, event: dict[str, Any]) -> None:
        await self.send_regions(standing_banner(event["notice"]), whole=True)

    async def send_regions(self, regions: Regions, *, whole: bool = False) -> None:
        changed = {
            name: html
            for name, html in regions.items()
            if whole or name in self.always_sent or self._sent.get(name) != hash(html)
        }
        self._sent |= {name: hash(html) for name, html in changed.items()}
        if changed:
            await self.send(text_data=str(frame(changed)))

    async def _lease(self, room: str, member: str) -> None:
        self._leases.append((room, member))
        await presence.run(presence.enter, room, member, self.channel_name)

    async def _turn_away(self, reason: str) -> None:
        await self.send_regions(notice(reason), whole=True)
        await self.close(CLOSE_OVER_LIMIT, reason)
        raise StopConsumer


def read_message(text: str | None) -> dict[str, str]:
    """A message's text and number fields, all as text, the way a form would post them."""
    try:
        message = json.loads(text) if text and len(text) <= limits.MESSAGE_LENGTH else None
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise RefusedError(_("That message could not be read. It must be a short JSON object."))
    return {name: str(value) for name, value in message.items() if type(value) in {str, int}}
