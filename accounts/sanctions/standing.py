"""Enforcing a player's sanctions, describing them to the player, and appealing against them."""

from django.db.models import Q
from django.utils import timezone

from accounts.models import Appeal, Measure, Sanction, User
from accounts.refusals import Refusal, RefusedError
from accounts.words.moments import Moment


def check_not_sanctioned(player: User, *measures: Measure) -> None:
    """Refuse a player who is under one of these measures, or is suspended."""
    if sanction := player.sanctions.in_force(Measure.SUSPENSION, *measures).first():
        raise _refusal(sanction)


def is_suspended(player: User) -> bool:
    return player.sanctions.in_force(Measure.SUSPENSION).exists()


def _refusal(sanction: Sanction) -> RefusedError:
    values = {"measure": Measure(sanction.measure).label, "reason": sanction.reason}
    if sanction.is_in_force and sanction.until:
        return RefusedError(Refusal.SANCTIONED_UNTIL, until=Moment(sanction.until), **values)
    return RefusedError(Refusal.SANCTIONED, **values)


def standing_notice(player: User) -> str:
    """The banner text for every page: a suspension, or else the newest unread sanction, or ""."""
    suspended = Q(pk__in=player.sanctions.in_force(Measure.SUSPENSION))
    shown = player.sanctions.filter(suspended | Q(seen_at=None, lifted_at=None))
    sanction = max(shown, key=lambda sanction: sanction.measure == Measure.SUSPENSION, default=None)
    return str(_refusal(sanction)) if sanction else ""


def mark_read(player: User) -> None:
    player.sanctions.filter(seen_at=None).update(seen_at=timezone.now())


def lodge_appeal(*, sanction: Sanction, text: str) -> bool:
    """Appeal against a sanction. Returns False if it already has an appeal with different text."""
    return Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})[0].text == text
