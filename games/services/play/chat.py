"""Talking at a table."""

import re
from datetime import timedelta

from django.utils import timezone

from accounts.models import Measure
from accounts.refusals import RefusedError
from accounts.standing import check_standing
from games.models import Message, Table
from games.models.chat import MAX_MESSAGE_LENGTH
from games.policy.elo import Pool
from games.refusals import Refusal
from games.services.play.broadcast import nudge, table_group
from games.services.play.commits import locked

BURST = 5
BURST_WINDOW = timedelta(seconds=15)
# Control characters, and halves of characters that no database can store.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


def say(*, code: str, player_id: int | None, text: str = "", preset: str = "") -> None:
    """Say a preset phrase, or else some text."""
    text = "" if preset else _UNPRINTABLE.sub(" ", text).strip()
    with locked(code) as table:
        seat = table.seat_of(player_id)
        if seat is None or seat.player is None:
            raise RefusedError(Refusal.SPECTATOR_CHAT)
        check_standing(seat.player, Measure.MUTE)
        if not preset:
            _check_text(table, text, is_guest=seat.player.is_guest)
        recent = seat.player.messages.filter(created_at__gt=timezone.now() - BURST_WINDOW)
        if recent.count() >= BURST:
            raise RefusedError(Refusal.CHAT_FLOOD)
        Message.objects.create(table=table, author=seat.player, text=text, preset=preset)
        nudge(table_group(code), "table.chatted")


def why_presets_only(*, pool: str, is_over: bool, is_guest: bool) -> Refusal | None:
    if is_guest:
        return Refusal.GUEST_PRESETS
    return Refusal.TEAM_PRESETS if pool == Pool.TEAMS and not is_over else None


def _check_text(table: Table, text: str, *, is_guest: bool) -> None:
    if reason := why_presets_only(pool=table.pool, is_over=not table.is_live, is_guest=is_guest):
        raise RefusedError(reason)
    if not text:
        raise RefusedError(Refusal.EMPTY_MESSAGE)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise RefusedError(Refusal.LONG_MESSAGE, limit=MAX_MESSAGE_LENGTH)
