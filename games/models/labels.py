"""What players call the values that the pure layers define."""

from django.utils.translation import gettext_lazy as _

from accounts.language import cached_words
from games.bots import Level
from games.policy.elo import Pool
from games.rules import DrawRule

POOL_LABELS = {
    Pool.DUEL.value: _("Duel"),
    Pool.FREE_FOR_ALL.value: _("Free-for-all"),
    Pool.TEAMS.value: _("Teams"),
    Pool.SOLO.value: _("Solo"),
}
LEVEL_LABELS = {
    Level.BEGINNER.value: _("Beginner"),
    Level.CASUAL.value: _("Casual"),
    Level.CLUB.value: _("Club"),
    Level.MASTER.value: _("Master"),
}
DRAW_LABELS = {
    DrawRule.ONE.value: _("Draw one"),
    DrawRule.UNTIL_PLAYABLE.value: _("Draw until playable"),
}


@cached_words()
def bot_name(level: str, number: int | None) -> str:
    """A bot's name. It has its seat's number too, unless that is None, as it is in a duel."""
    if number is None:
        return _("%(level)s bot") % {"level": LEVEL_LABELS[level]}
    return _("Bot %(seat)d (%(level)s)") % {"level": LEVEL_LABELS[level], "seat": number + 1}
