"""What a player's sanctions mean for them, in words for that player, and appealing."""

from django.db.models import Q
from django.utils import timezone

from accounts.models import Appeal, Measure, Sanction, User
from accounts.refusals import Refusal, RefusedError
from accounts.words.moments import Moment


def check_standing(player: User, *measures: Measure) -> None:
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
    """What follows a player from page to page: a suspension, or anything not yet read."""
    suspended = Q(pk__in=player.sanctions.in_force(Measure.SUSPENSION))
    shown = player.sanctions.filter(suspended | Q(seen_at=None, lifted_at=None))
    sanction = max(shown, key=lambda sanction: sanction.measure == Measure.SUSPENSION, default=None)
    return str(_refusal(sanction)) if sanction else ""


def mark_read(player: User) -> None:
    player.sanctions.filter(seen_at=None).update(seen_at=timezone.now())


def lodge_appeal(*, sanction: Sanction, text: str) -> bool:
    """Make a sanction's one appeal. False if another has been made already."""
    return Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})[0].text == text
