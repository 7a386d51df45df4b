"""What a player's sanctions mean for them, in words for that player, and appealing."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Appeal, Measure, Sanction, User
from accounts.moments import moment


def restriction(player: User, *measures: Measure) -> str:
    """Why the player may not do what these measures forbid. A suspension forbids it all."""
    sanction = player.sanctions.in_force(Measure.SUSPENSION, *measures).first()
    return describe(sanction) if sanction else ""


def is_suspended(player: User) -> bool:
    return player.sanctions.in_force(Measure.SUSPENSION).exists()


def describe(sanction: Sanction) -> str:
    if sanction.is_in_force and sanction.until:
        line = _("%(measure)s until %(until)s: %(reason)s")
    else:
        line = _("%(measure)s: %(reason)s")
    until = sanction.until and moment(sanction.until)
    return line % {"measure": sanction, "until": until, "reason": sanction.reason}


def standing_notice(player: User) -> str:
    """What follows a player from page to page: a suspension, or anything not yet read."""
    suspended = Q(pk__in=player.sanctions.in_force(Measure.SUSPENSION))
    shown = player.sanctions.filter(suspended | Q(seen_at=None, lifted_at=None))
    sanction = max(shown, key=lambda sanction: sanction.measure == Measure.SUSPENSION, default=None)
    return describe(sanction) if sanction else ""


def mark_read(player: User) -> None:
    player.sanctions.filter(seen_at=None).update(seen_at=timezone.now())


def lodge_appeal(*, sanction: Sanction, text: str) -> bool:
    """False if the sanction's one appeal has been made already."""
    return Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})[1]
