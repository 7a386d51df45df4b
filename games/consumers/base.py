"""What the game's sockets share: who is on one, and sending only the regions that changed."""

from typing import Any

from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from django.conf import settings

from accounts.guests import player_for
from accounts.models import User
from accounts.refusals import RefusedError
from accounts.sockets import user_group
from accounts.standing import standing_notice
from games.presenters.regions import Regions, frame, notice, standing_banner
from games.refusals import Refusal
from realtime.consumer import Consumer, read_message
from realtime.presence import SITE, member_name

CLOSE_IDENTITY_CHANGED = 4001
CLOSE_SUSPENDED = 4003
CLOSE_OVER_LIMIT = 4008


class RegionConsumer(Consumer):
    always_sent: tuple[str, ...] = ()
    player: User | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._sent: dict[str, int] = {}

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.count_message():
            await self._turn_away(Refusal.TOO_MANY_MESSAGES)
        try:
            if (message := read_message(text_data)) is None:
                raise RefusedError(Refusal.UNREADABLE_MESSAGE)
            await self.answer(message)
        except RefusedError as refusal:
            await self.refuse(str(refusal))

    async def answer(self, message: dict[str, str]) -> None:
        raise NotImplementedError

    async def refuse(self, reason: str) -> None:
        await self.send_regions(notice(reason), whole=True)

    async def identify(self) -> None:
        self.player = await database_sync_to_async(player_for)(
            self.scope["user"], self.scope["session"]
        )
        browser = self.scope["cookies"].get(settings.CSRF_COOKIE_NAME) or self.channel_name
        if not await self.count_as(member_name(self.player.pk if self.player else None, browser)):
            await self.accept()
            await self._turn_away(Refusal.TOO_MANY_PAGES)
        await self.enter(SITE)
        if self.player is not None:
            await self.join(user_group(self.player.pk))

    async def user_cut(self, event: dict[str, Any]) -> None:
        await self.close(CLOSE_SUSPENDED if event["is_suspended"] else CLOSE_IDENTITY_CHANGED)
        raise StopConsumer

    async def user_told(self, event: dict[str, Any]) -> None:
        told = await database_sync_to_async(standing_notice)(self.player)
        await self.send_regions(standing_banner(told), whole=True)

    async def send_regions(self, regions: Regions, *, whole: bool = False) -> None:
        changed = {
            name: html
            for name, html in regions.items()
            if whole or name in self.always_sent or self._sent.get(name) != hash(html)
        }
        self._sent |= {name: hash(html) for name, html in changed.items()}
        if changed:
            await self.send(text_data=str(frame(changed)))

    async def _turn_away(self, refusal: Refusal) -> None:
        await self.send_regions(notice(str(refusal.label)), whole=True)
        await self.close(CLOSE_OVER_LIMIT, refusal.value)
        raise StopConsumer
