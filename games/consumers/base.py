"""The base of the game's sockets: identifying the user, and sending changed page regions."""

from contextlib import suppress
from operator import countOf
from typing import Any, ClassVar
from urllib.parse import unquote_plus

from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from django import db
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from accounts.login.guests import player_for
from accounts.login.identity import Login
from accounts.login.sockets import user_group
from accounts.models import User
from accounts.refusals import RefusedError
from accounts.sanctions.standing import standing_notice
from games.policy import limits
from games.presenters.regions import Regions, frame, header_regions, notice, render_region
from games.presenters.table.invitation import site_url
from games.refusals import Refusal
from games.selectors.header import header_for
from notifications.services import mark_read
from realtime import stamps
from realtime.consumer import Consumer, read_message
from realtime.presence import SITE, member_name, presence

CLOSE_IDENTITY_CHANGED = 4001
CLOSE_SUSPENDED = 4003
CLOSE_OVER_LIMIT = 4008


class RegionConsumer(Consumer):
    always_sent: tuple[str, ...] = ()
    refusals_in = "notice"
    player: User | None = None
    code = ""
    """The code of the table that the page shows, or "" on other pages."""
    is_looking = False
    """Whether the page shows a table and is visible, rather than in a hidden tab."""
    header_stamp_sent: object = None
    onlookers: ClassVar[dict["RegionConsumer", str]] = {}
    """This process's spectator and lobby sockets, each with its table's code ("" for lobby)."""
    logins: ClassVar[dict["RegionConsumer", Login]] = {}
    """This process's sockets that have a player, each with the log-in that opened it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._sent: dict[str, int] = {}

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed:
            raise StopConsumer
        if not self.count_message():
            await self.turn_away(Refusal.TOO_MANY_MESSAGES)
        try:
            if (message := read_message(text_data)) is None:
                raise RefusedError(Refusal.UNREADABLE_MESSAGE)
            await self.answer(message)
        except RefusedError as refusal:
            await self.refuse(str(refusal))

    async def answer(self, message: dict[str, str]) -> None:
        raise NotImplementedError

    def site_url(self) -> str:
        headers = dict(self.scope["headers"])
        return site_url(
            host=headers.get(b"host", b"").decode("latin-1"),
            is_secure=headers.get(b"origin", b"").startswith(b"https:"),
        )

    async def pong(self) -> None:
        """Answer a ping with an empty frame, and with the header if that has changed."""
        await self.send_frame("<i></i>")
        await self.catch_up_header()

    async def refuse(self, reason: str) -> None:
        await self._send_refusal(reason)

    async def _send_refusal(self, reason: str) -> None:
        await self.send_regions({self.refusals_in: notice(reason)["notice"]}, whole=True)

    async def identify(self) -> None:
        self.player = await database_sync_to_async(player_for)(
            self.scope["user"], self.scope["session"]
        )
        if self.player and self.player.language in dict(settings.LANGUAGES):
            translation.activate(self.player.language)
        browser = self.scope["cookies"].get(settings.CSRF_COOKIE_NAME) or self.channel_name
        if not await self.count_as(member_name(self.player.pk if self.player else None, browser)):
            await self.turn_away(Refusal.TOO_MANY_PAGES)
        await self.enter(SITE)
        if self.player is not None:
            await self.join(user_group(self.player.pk))
            self.header_stamp_sent = self.query.partition("told=")[2] or await self._header_stamp()
            session_key = self.scope["session"].session_key
            self.logins[self] = Login(session_key, self.player.pk, self.player.password)

    async def admit_onlooker(self, code: str = "") -> None:
        if len(self.onlookers) >= limits.ONLOOKERS:
            await self.turn_away(Refusal.SITE_CROWDED)
        if code and countOf(self.onlookers.values(), code) >= limits.SPECTATORS:
            await self.turn_away(Refusal.TABLE_CROWDED)
        self.onlookers[self] = code

    async def leave(self) -> None:
        self.onlookers.pop(self, None)
        self.logins.pop(self, None)
        await super().leave()

    async def user_cut(self, event: dict[str, Any]) -> None:
        await self.close(CLOSE_SUSPENDED if event["is_suspended"] else CLOSE_IDENTITY_CHANGED)
        raise StopConsumer

    async def user_header_changed(self, event: dict[str, Any]) -> None:
        if event["except_at"]:
            if event["except_at"] == self.code:
                return
            # This event comes with no new stamp, since the sweep would then tell the excepted
            # table's sockets too. So force the header to be sent.
            self.header_stamp_sent = None
        await self.catch_up_header()

    async def catch_up_header(self) -> None:
        """Send the player's header if it has changed."""
        if (
            self.player
            and self.is_accepted
            and self.header_stamp_sent != await self._header_stamp()
        ):
            with suppress(db.Error):
                await self.send_regions(
                    await database_sync_to_async(self._read_header)(self.player)
                )

    def _read_header(self, player: User) -> Regions:
        if self.is_looking:
            mark_read(player.pk, link=reverse("table", args=[self.code]))
            mark_read(player.pk, facts__follows=self.code)
        header = header_for(player, at=self.code)
        self.header_stamp_sent, standing = header.stamp, {"notice": standing_notice(player)}
        return header_regions(header) | {
            "standing": render_region("account/standing_banner.html", standing)
        }

    async def _header_stamp(self) -> object:
        return self.player and await presence.run(stamps.current_stamp, user_group(self.player.pk))

    @property
    def query(self) -> str:
        return unquote_plus(self.scope["query_string"].decode("latin-1"))

    async def send_regions(self, regions: Regions, *, whole: bool = False) -> None:
        changed = {
            name: html
            for name, html in regions.items()
            if whole or name in self.always_sent or self._sent.get(name) != hash(html)
        }
        self._sent |= {name: hash(html) for name, html in changed.items()}
        if changed:
            await self.send_frame(frame(self.in_every_frame() | changed))

    def in_every_frame(self) -> Regions:
        return {}

    async def turn_away(self, refusal: Refusal) -> None:
        """Tell the browser which limit this socket has exceeded, and close the socket."""
        await self.accept()
        await self._send_refusal(str(refusal.label))
        await self.close(CLOSE_OVER_LIMIT, refusal.value)
        raise StopConsumer
