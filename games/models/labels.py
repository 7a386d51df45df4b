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
BOOK_LABELS = {
    Book.STANDARD.value: _("Standard"),
    Book.TRADITIONAL.value: _("Traditional"),
    Book.DOUBLE_NINE.value: _("Double-nine"),
}
BOOK_LINES = {
    Book.STANDARD.value: _("You draw one tile, and the fewest pips win. Only this book is rated."),
    Book.TRADITIONAL.value: _(
        "The highest double is led, you draw until a tile fits, and going out wins."
    ),
    Book.DOUBLE_NINE.value: _(
        "Traditional with 55 tiles: ends make ten, and up to eight can play."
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
        return gettext("To %(target)d") % {"target": value}
    if name == "hand":
        return gettext("%(count)d tiles each") % {"count": value} if value else gettext("The usual")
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
