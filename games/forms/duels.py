"""The short forms on the home page: Play, and finding an opponent."""

from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from games.bots import Level
from games.forms.fields import LENGTHS, pick, switch
from games.forms.rules import book_field
from games.models.labels import BOOK_LABELS, DRAW_LABELS, LEVEL_LABELS, LEVEL_LINES
from games.policy.elo import BOT_RATINGS, whole
from games.policy.pairing import Length
from games.rules import Book, DrawRule
from games.selectors.duels import Duel
from games.services.seating.tables import TableOptions


class Character(NamedTuple):
    """A bot level, as the home page introduces it."""

    level: str
    name: object
    line: object
    rating: int


class DuelForm(forms.Form):
    """The options of a duel against a bot. A choice that is not sent keeps its `offered` value."""

    level = pick(_("Bot level"), LEVEL_LABELS, coerce=Level)
    rated = switch(_("Rated"), _("Counts for your rating"))
    book = book_field()
    round_limit = pick(_("Length"), LENGTHS, widget=forms.Select)
    draw = pick(_("When nothing fits"), DRAW_LABELS, coerce=DrawRule, widget=forms.Select)

    characters = tuple(
        Character(level, name, LEVEL_LINES[level], whole(BOT_RATINGS[level]))
        for level, name in LEVEL_LABELS.items()
    )

    def __init__(self, offered: Duel, data: Any = None) -> None:
        super().__init__(data, initial=offered._asdict(), auto_id="play-%s")

    def clean(self) -> dict[str, Any]:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        chosen = dict(self.initial) | {k: v for k, v in sent.items() if v or k == "round_limit"}
        # Only Standard has a choice of draw rule.
        draw = {"draw": chosen["draw"]} if chosen["book"] == Book.STANDARD else {}
        rules = chosen["book"].rules(round_limit=chosen["round_limit"], **draw)
        level, rated = chosen["level"], self.cleaned_data["rated"]
        options = TableOptions(rules, bots=1, level=level, clock=0, rated=rated)
        return {"options": options}

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("book", "round_limit", "draw")]

    @property
    def offered(self) -> list[object]:
        """The labels of the choices in `folded_fields`. The usual draw is not named."""
        duel = Duel(**self.initial)
        is_changed = duel.book == Book.STANDARD and duel.draw != DrawRule.ONE
        draw = [DRAW_LABELS[duel.draw]] if is_changed else []
        return [BOOK_LABELS[duel.book], LENGTHS[duel.round_limit or ""], *draw]


class SeekForm(forms.Form):
    length = pick(
        _("Length"),
        {
            Length.EITHER.value: _("Any length of game"),
            Length.QUICK.value: _("Quick match only"),
            Length.FULL.value: _("Full game only"),
        },
        coerce=Length,
        widget=forms.Select,
    )


class InsteadForm(forms.Form):
    game = forms.ChoiceField(choices=[(kind, kind) for kind in ("bot", "slow")])
