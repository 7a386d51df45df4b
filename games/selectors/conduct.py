"""Where a player stands with no-shows and abandoned games, in words for that player."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moments import moment
from games.models import Conduct
from games.policy.conduct import is_warned


def pause_notice(conduct: Conduct | None) -> str:
    if conduct is None or conduct.paused_until is None or not conduct.is_paused:
        return ""
    return _(
        "Rated play and quick pair are paused for you until %(until)s, because %(offence)s,"
        " after earlier no-shows or walk-outs. Unrated games are open, and finishing them helps."
    ) % {"until": moment(conduct.paused_until), "offence": conduct.get_last_offence_display()}


def conduct_notice(player: User) -> str:
    """The pause or the warning that the player is under, if any."""
    conduct = Conduct.objects.filter(player=player).first()
    if conduct is None or not (conduct.is_paused or is_warned(conduct.strikes)):
        return ""
    return pause_notice(conduct) or _(
        "A warning: %(offence)s, after an earlier no-show or walk-out. Once more, and rated play "
        "is paused"
        " for you. Finishing games clears this."
    ) % {"offence": conduct.get_last_offence_display()}
