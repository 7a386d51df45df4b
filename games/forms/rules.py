"""Choosing the rules: one rule book, with its single options folded under it."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.forms.fields import is_on, pick
from games.models.labels import BOOK_LABELS, BOOK_LINES, option_label
from games.refusals import refused_by_rules
from games.rules import Book, DrawRule, LeadRule, Rules, RulesError, Scoring, TileSet
from games.rules.books import BOOK_OPTIONS
from games.rules.options import HANDS, RESERVES, RULE_NAMES, TARGETS

OFFERED_TARGETS = (50, 100, 150, 200)


def book_field() -> forms.TypedChoiceField:
    def choices() -> list[tuple[str, SafeString]]:
        line = "<b>{}</b> <small>{}</small>"
        return [(book, format_html(line, BOOK_LABELS[book], BOOK_LINES[book])) for book in Book]

    return pick(_("Rule book"), choices, initial=Book.STANDARD, coerce=Book)


class SwitchSelect(forms.Select):
    """A select for on, off, or the book's own choice. It reads all that a checkbox would send."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool | None:
        return None if data.get(name) in {None, ""} else is_on(data[name])


def _choices(name: str, values: Iterable[Any]) -> list[tuple[str, Any]]:
    label = lazy(option_label, str)
    return [("", _("As in the rule book")), *((str(value), label(name, value)) for value in values)]


def _option(name: str, label: Any, values: Iterable[Any], coerce: Any, help_text: Any = "") -> Any:
    widget = SwitchSelect if coerce is is_on else forms.Select
    return pick(label, _choices(name, values), coerce=coerce, help_text=help_text, widget=widget)


class RulesForm(forms.Form):
    """A rule book, which is Standard if none is sent. An option that is given overrides it."""

    book = book_field()
    set = _option("set", _("Tiles"), TileSet, int)
    hand = _option("hand", _("Tiles per player"), HANDS, int)
    lead = _option("lead", _("The lead"), LeadRule, LeadRule)
    draw = _option("draw", _("When nothing fits"), DrawRule, DrawRule)
    free_draw = _option(
        "free_draw",
        _("When a tile fits"),
        (False, True),
        is_on,
        _("With a free draw, you may draw instead of playing."),
    )
    reserve = _option(
        "reserve",
        _("Boneyard"),
        RESERVES,
        int,
        _("Tiles in reserve stay in the boneyard. Nobody can draw them."),
    )
    crosswise = _option(
        "crosswise",
        _("Matadors"),
        (False, True),
        is_on,
        _(
            "A crosswise matador lies across the train. The next tile can be played against"
            " either half."
        ),
    )
    scoring = _option("scoring", _("Scoring"), Scoring, Scoring)
    target = forms.IntegerField(
        label=_("Winning score"),
        min_value=TARGETS[0],
        max_value=TARGETS[-1],
        required=False,
        widget=forms.Select(choices=_choices("target", OFFERED_TARGETS)),
    )

    @staticmethod
    def initial_for(rules: Rules, last_book: Book | None) -> dict[str, Any]:
        """The choices that give these rules again, unless another book has been chosen since."""
        book = last_book or Book.nearest(rules)
        changes = book.changes(rules) if book is Book.nearest(rules) else {}
        return {"book": book, "round_limit": rules.round_limit or ""} | changes

    @property
    def single_options(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in BOOK_OPTIONS]

    @property
    def is_unfolded(self) -> bool:
        """Whether the list of single options starts open, which it does if any of them is set."""
        return any(field.value() not in {None, ""} for field in self.single_options)

    @property
    def books(self) -> dict[str, dict[str, tuple[str, str]]]:
        """For the browser: each book's value for each option, and the label of that value."""
        return {
            book: {
                name: (str(value := getattr(book.rules(), name)), option_label(name, value))
                for name in BOOK_OPTIONS
            }
            for book in Book
        }

    @property
    def chosen_book(self) -> Book | None:
        """The book that a valid form named, or None if it named none."""
        return Book(self.data["book"]) if self.data.get("book") else None

    def take_rules(self, given: dict[str, Any]) -> Rules:
        """Take the book and the options out of cleaned data, and return their rules."""
        book: Book = given.pop("book", None) or Book.STANDARD
        options = {name: given.pop(name) for name in given.keys() & RULE_NAMES}
        try:
            return book.rules(
                **{name: value for name, value in options.items() if value is not None}
            )
        except RulesError as error:
            raise forms.ValidationError(str(refused_by_rules(error))) from error
