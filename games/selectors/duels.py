"""The options that Play offers for a game against a bot."""

from typing import NamedTuple

from accounts.models import User
from games.bots import Level
from games.rules import Book, DrawRule
from games.rules.options import QUICK_ROUNDS


class Duel(NamedTuple):
    book: Book
    round_limit: int | None
    level: Level
    draw: DrawRule
    rated: bool


def last_book(player: User | None) -> Book:
    """The rule book that the player last chose, in any form."""
    return Book(player.last_choices.get("book", Book.STANDARD)) if player else Book.STANDARD


def offered_duel(player: User | None) -> Duel:
    """The player's last choices, or else an unrated quick match against Casual."""
    chosen = player.last_choices if player else {}
    return Duel(
        last_book(player),
        chosen.get("round_limit", QUICK_ROUNDS),
        Level(chosen.get("level", Level.CASUAL)),
        DrawRule(chosen.get("draw", DrawRule.ONE)),
        chosen.get("rated", False) and last_book(player) is Book.STANDARD,
    )
