"""Rule books: names for the sets of options that people know the game by."""

from enum import StrEnum
from typing import Any

from games.rules.options import RULE_NAMES, DrawRule, LeadRule, Rules, Scoring
from games.rules.tiles import TileSet

BOOK_OPTIONS = tuple(name for name in RULE_NAMES if name not in {"players", "teams", "round_limit"})
"""The options that a book decides. Every book can be played at any seating, and any length."""


class Book(StrEnum):
    STANDARD = "standard"
    TRADITIONAL = "traditional"
    DOUBLE_NINE = "double_nine"

    def rules(self, **options: Any) -> Rules:
        """This book's rules. Any option that is given overrides the book.

        >>> Book.DOUBLE_NINE.rules(players=8).hand_size
        5
        """
        return Rules.from_mapping(_OPTIONS[self] | options)

    def changes(self, rules: Rules) -> dict[str, Any]:
        """The options in which `rules` differ from this book, with their values in `rules`."""
        own = _RULES[self]
        return {
            name: value
            for name in BOOK_OPTIONS
            if (value := getattr(rules, name)) != getattr(own, name)
        }

    @classmethod
    def of(cls, rules: Rules) -> "Book | None":
        """The book that `rules` follow, if any. Standard may be played with either draw rule."""
        book = cls.nearest(rules)
        allowed = {"draw"} if book is cls.STANDARD else set()
        return book if book.changes(rules).keys() <= allowed else None

    @classmethod
    def nearest(cls, rules: Rules) -> "Book":
        """The book that needs the fewest changes to give `rules`. The right set breaks a tie.

        >>> str(Book.nearest(Book.TRADITIONAL.rules(hand=5, reserve=0)))
        'traditional'
        """
        return min(cls, key=lambda book: (len(book.changes(rules)), _RULES[book].set != rules.set))


_TRADITIONAL = {
    "draw": DrawRule.UNTIL_PLAYABLE,
    "free_draw": True,
    "reserve": 2,
    "lead": LeadRule.HIGHEST,
    "scoring": Scoring.OUT_WINS,
}
_OPTIONS: dict[Book, dict[str, Any]] = {
    Book.STANDARD: {},
    Book.TRADITIONAL: _TRADITIONAL,
    Book.DOUBLE_NINE: _TRADITIONAL | {"set": TileSet.DOUBLE_NINE, "target": 200},
}
_RULES = {book: book.rules() for book in Book}
