"""Translated names for rating pools, bot levels, rule books, options and clocks."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.words.language import gettext
from games.bots import Level
from games.policy.elo import Pool
from games.rules import Book, DrawRule, LeadRule, Scoring, TileSet

POOL_LABELS = {
    Pool.DUEL.value: _("Duel"),
    Pool.FREE_FOR_ALL.value: _("3 or 4 players"),
    Pool.TEAMS.value: _("Teams"),
    Pool.SOLO.value: _("Against bots"),
    Pool.ENGINES.value: _("Programs"),
}
RATED_IN = {
    Pool.DUEL.value: _("Rated duel"),
    Pool.FREE_FOR_ALL.value: _("Rated, no teams"),
    Pool.TEAMS.value: _("Rated teams"),
    Pool.SOLO.value: _("Rated, against a bot"),
    Pool.ENGINES.value: _("Rated, between programs"),
}
LEVEL_LABELS = {
    Level.BEGINNER.value: _("Beginner"),
    Level.CASUAL.value: _("Casual"),
    Level.CLUB.value: _("Club"),
    Level.MASTER.value: _("Master"),
    Level.GRANDMASTER.value: _("Grandmaster"),
}
LEVEL_LINES = {
    Level.BEGINNER.value: _("Pío the chick plays almost any tile that fits."),
    Level.CASUAL.value: _("Siesta the cat puts down her biggest tile, and thinks no further."),
    Level.CLUB.value: _("Zorro the fox has a good nose for a move, but never plans ahead."),
    Level.MASTER.value: _("Minerva the owl works out what you hold, and plans ahead."),
    Level.GRANDMASTER.value: _("Bravo the bull is the strongest of them all."),
}
DRAW_LABELS = {
    DrawRule.ONE.value: _("Draw one"),
    DrawRule.UNTIL_PLAYABLE.value: _("Draw until playable"),
}
BOOK_LABELS = {
    Book.STANDARD.value: _("Standard"),
    Book.TRADITIONAL.value: _("Traditional"),
    Book.DOUBLE_NINE.value: _("Double-nine"),
}
BOOK_LINES = {
    Book.STANDARD.value: _(
        "If nothing fits, you draw one tile. The fewest pips (dots) in hand win the round. "
        "Only this rule book is used for rated games."
    ),
    Book.TRADITIONAL.value: _(
        "The highest double is played first. You draw until a tile fits. Playing your last tile "
        "wins the round."
    ),
    Book.DOUBLE_NINE.value: _(
        "The Traditional rules with 55 tiles. Touching halves add up to ten, and up to eight "
        "people can play."
    ),
}
_VALUE_LABELS: dict[str, dict[Any, Any]] = {
    "set": {TileSet.DOUBLE_SIX: _("Double-six set"), TileSet.DOUBLE_NINE: _("Double-nine set")},
    "lead": {LeadRule.ANY: _("Lead any tile"), LeadRule.HIGHEST: _("Lead the highest double")},
    "draw": DRAW_LABELS,
    "free_draw": {False: _("No free draw"), True: _("Free draw")},
    "reserve": {0: _("No reserve"), 2: _("Two tiles in reserve")},
    "scoring": {Scoring.FEWEST: _("Fewest pips win"), Scoring.OUT_WINS: _("Going out wins")},
    "crosswise": {False: _("Matadors in line"), True: _("Crosswise matadors")},
}


def option_label(name: str, value: Any) -> str:
    """A few words for one value of an option. Forms and a table's tags both use them."""
    if name == "target":
        return gettext("To %(target)d points") % {"target": value}
    if name == "hand":
        return (
            gettext("%(count)d tiles each") % {"count": value}
            if value
            else gettext("The usual number")
        )
    return str(_VALUE_LABELS[name][value])


def clock_name(seconds: int) -> str:
    if days := timedelta(seconds=seconds).days:
        return ngettext("%(days)d day", "%(days)d days", days) % {"days": days}
    return gettext("%(seconds)d s") % {"seconds": seconds} if seconds else gettext("None")


def bot_name(level: str, number: int | None) -> str:
    """A bot's display name, which includes its seat unless `number` is None, as in a duel."""
    if number is None:
        return _("%(level)s bot") % {"level": LEVEL_LABELS[level]}
    return _("Bot %(seat)d (%(level)s)") % {"level": LEVEL_LABELS[level], "seat": number + 1}
