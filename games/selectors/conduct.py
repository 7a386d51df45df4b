"""Messages that tell a player about their penalty for no-shows and abandoned games."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import RefusedError
from accounts.words.moments import Moment
from games.models import Conduct, Offence
from games.policy.conduct import is_warned
from games.refusals import Refusal


def pause_refusal(conduct: Conduct | None) -> RefusedError | None:
    if conduct is None or conduct.paused_until is None or not conduct.is_paused:
        return None
    offence = Offence(conduct.last_offence).label
    return RefusedError(Refusal.PAUSED, until=Moment(conduct.paused_until), offence=offence)


def conduct_notice(player: User) -> str:
    """A message about the player's current pause from rated play, or their warning. "" if none."""
    conduct = Conduct.objects.filter(player=player).first()
    if conduct is None or not (conduct.is_paused or is_warned(conduct.strikes)):
        return ""
    if pause := pause_refusal(conduct):
        return str(pause)
    return _(
        "This is a warning. %(offence)s You had also missed or left a game before. If it happens "
        "again, you will not be able to play rated games for a while. Finishing games clears this"
        " warning."
    ) % {"offence": conduct.get_last_offence_display()}
