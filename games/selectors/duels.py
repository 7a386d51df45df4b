"""The default options for a game against a bot, started from Play or Solo."""

from typing import NamedTuple

from accounts.models import User
from games.bots import Level
from games.policy.elo import Pool, even_level
from games.rules import Book, DrawRule
from games.rules.options import QUICK_ROUNDS
from games.selectors.ratings import current_rating


class Duel(NamedTuple):
    book: Book
    round_limit: int | None
    level: Level
    draw: DrawRule


def level_key(*, rated: bool) -> str:
    """The `last_choices` key for the bot level. Solo has its own, so practice cannot change it."""
    return "solo_level" if rated else "level"


def last_book(player: User | None) -> Book:
    """The rule book that the player last chose, in any form."""
    return Book(player.last_choices.get("book", Book.STANDARD)) if player else Book.STANDARD


def offered_duel(player: User | None, *, rated: bool) -> Duel:
    """The player's last choices, or a quick match against Casual (if rated, the nearest level)."""
    chosen = player.last_choices if player else {}
    level = chosen.get(level_key(rated=rated))
    if level is None and player and rated:
        level = even_level(current_rating(player, Pool.SOLO).value)
    return Duel(
        Book.STANDARD if rated else last_book(player),
        chosen.get("round_limit", QUICK_ROUNDS),
        Level(level or Level.CASUAL),
        DrawRule(chosen.get("draw", DrawRule.ONE)),
    )
