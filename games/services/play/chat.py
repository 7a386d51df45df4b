"""Talking at a table."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Measure
from accounts.pages.limits import TooOftenError, count_against_limit
from accounts.people.blocking import blocked_either_way
from accounts.refusals import RefusedError
from accounts.sanctions.standing import check_not_sanctioned
from accounts.words.text import one_line
from games.models import Message, Table
from games.models.chat import MAX_MESSAGE_LENGTH
from games.policy.elo import Pool
from games.refusals import Refusal
from games.selectors.chat import Line
from games.services.play.broadcast import table_group
from games.services.play.commits import locked
from games.services.play.notifying import notify_unless_unread
from notifications.kinds import Kind
from realtime.outbox import publish

SECOND_PRESS = timedelta(seconds=1)


def say(*, code: str, player_id: int | None, text: str = "", preset: str = "") -> None:
    """Post a preset phrase, or else `text`. Text repeated at once is ignored as a double press."""
    if len(text) > MAX_MESSAGE_LENGTH:
        raise RefusedError(Refusal.LONG_MESSAGE, limit=MAX_MESSAGE_LENGTH)
    text, now = "" if preset else one_line(text), timezone.now()
    with locked(code) as table:
        seat = table.seat_of(player_id)
        if seat is None or seat.player is None:
            raise RefusedError(Refusal.SPECTATOR_CHAT)
        check_not_sanctioned(seat.player, Measure.MUTE)
        if not preset:
            _check_text(table, text, is_guest=seat.player.is_guest)
            same = table.messages.filter(author=seat.player, text=text)
            if same.filter(created_at__gt=now - SECOND_PRESS).exists():
                return
        try:
            count_against_limit(None, "chat", key=player_id)
        except TooOftenError as error:
            raise RefusedError(Refusal.CHAT_FLOOD) from error
        message = Message.objects.create(table=table, author=seat.player, text=text, preset=preset)
        _broadcast(table, Line.of(message))
        if table.time_control.is_slow:
            apart = blocked_either_way(seat.player)
            for other in table.people:
                if other is not seat and other.player_id not in apart:
                    notify_unless_unread(table, other, Kind.CHAT, seat)


def refresh_chat(code: str) -> None:
    """Have a table's sockets reload its chat, after a line has been removed."""
    with locked(code) as table:
        _broadcast(table, None)


def why_presets_only(*, pool: str, is_over: bool, is_guest: bool) -> Refusal | None:
    if is_guest:
        return Refusal.GUEST_PRESETS
    return Refusal.TEAM_PRESETS if pool == Pool.TEAMS and not is_over else None


def _check_text(table: Table, text: str, *, is_guest: bool) -> None:
    if reason := why_presets_only(pool=table.pool, is_over=not table.is_live, is_guest=is_guest):
        raise RefusedError(reason)
    if not text:
        raise RefusedError(Refusal.EMPTY_MESSAGE)


def _broadcast(table: Table, line: Line | None) -> None:
    table.chat_version += 1
    table.save(update_fields=("chat_version",))
    event = {"version": table.chat_version, "line": line, "is_private": not table.is_live}
    publish(table_group(table.code), {"type": "table.chatted", **event})
