"""Translated names for rating pools, bot levels, draw rules and clocks."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.words.language import gettext
from games.bots import Level
from games.policy.elo import Pool
from games.rules import DrawRule

POOL_LABELS = {
    Pool.DUEL.value: _("Duel"),
    Pool.FREE_FOR_ALL.value: _("Free-for-all"),
    Pool.TEAMS.value: _("Teams"),
    Pool.SOLO.value: _("Solo"),
    Pool.ENGINES.value: _("Engines"),
}
RATED_IN = {
    Pool.DUEL.value: _("Rated duel"),
    Pool.FREE_FOR_ALL.value: _("Rated free-for-all"),
    Pool.TEAMS.value: _("Rated teams"),
    Pool.SOLO.value: _("Rated solo"),
    Pool.ENGINES.value: _("Rated engines"),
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


def clock_name(seconds: int) -> str:
    if days := timedelta(seconds=seconds).days:
        return ngettext("%(days)d day", "%(days)d days", days) % {"days": days}
    return gettext("%(seconds)d s") % {"seconds": seconds} if seconds else gettext("None")


def bot_name(level: str, number: int | None) -> str:
    """A bot's display name, which includes its seat unless `number` is None, as in a duel."""
    if number is None:
        return _("%(level)s bot") % {"level": LEVEL_LABELS[level]}
    return _("Bot %(seat)d (%(level)s)") % {"level": LEVEL_LABELS[level], "seat": number + 1}
