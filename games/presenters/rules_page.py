"""The rules page's facts and worked examples, for the rules that it describes."""

from typing import NamedTuple

from games.models.labels import BOOK_LABELS, BOOK_LINES
from games.presenters.table.about import rule_tags
from games.presenters.words import total_name
from games.rules import Book, Rules, Tile, TileSet


class RulesPage(NamedTuple):
    rules: Rules

    @property
    def book(self) -> Book:
        return Book.nearest(self.rules)

    @property
    def books(self) -> list[tuple[Book, object, bool]]:
        """Each book, its name, and whether it is the nearest to these rules."""
        return [(book, BOOK_LABELS[book], book is self.book) for book in Book]

    @property
    def about(self) -> object:
        """How the book differs from the others or, if it was changed, what was changed."""
        book = Book.of(self.rules)
        is_unchanged = book and not book.changes(self.rules)
        return BOOK_LINES[book] if book and is_unchanged else " · ".join(rule_tags(self.rules))

    @property
    def is_double_nine(self) -> bool:
        return self.rules.set is TileSet.DOUBLE_NINE

    @property
    def total(self) -> str:
        return total_name(self.rules.set)

    @property
    def pairs(self) -> str:
        total = self.rules.set.total
        sums = (f"{half} + {total - half}" for half in range(1, total // 2 + 1))
        return ", ".join(pair.replace(" ", "\N{NO-BREAK SPACE}") for pair in sums)

    @property
    def matadors(self) -> list[Tile]:
        return sorted(self.rules.set.matadors)

    @property
    def examples(self) -> dict[str, object]:
        """The moves of the page's figures, and the numbers that their captions name."""
        total = self.rules.set.total
        return {
            "joined": f"2-3 R{total - 3}-6",
            "touching": total - 3,
            "left_needs": total - 2,
            "right_needs": total - 6,
            "blanked": f"2-3 R{total - 3}-0",
            "crosswise": f"1-3 R2-{total - 2}",
        }
