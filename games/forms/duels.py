"""The short forms on the home page: Play, Solo and quick pair."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.bots import Level
from games.forms.fields import LENGTHS, pick
from games.forms.rules import book_field
from games.models.labels import BOOK_LABELS, DRAW_LABELS, LEVEL_LABELS, bot_name
from games.policy.elo import BOT_RATINGS, whole
from games.policy.pairing import Length
from games.rules import Book, DrawRule
from games.selectors.duels import Duel
from games.services.seating.tables import TableOptions


class DuelForm(forms.Form):
    """The options of a duel against a bot. A field that is not sent keeps its `offered` value."""

    book = book_field()
    round_limit = pick(_("Length"), LENGTHS, widget=forms.Select)
    level = pick(_("Bot level"), LEVEL_LABELS, coerce=Level, widget=forms.Select)
    draw = pick(_("When nothing fits"), DRAW_LABELS, coerce=DrawRule, widget=forms.Select)

    def __init__(self, offered: Duel, data: Any = None) -> None:
        ids = f"{type(self).__name__.lower()}-%s"
        super().__init__(data, initial=offered._asdict(), auto_id=ids)

    def clean(self) -> dict[str, Any]:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        chosen = dict(self.initial) | {k: v for k, v in sent.items() if v or k == "round_limit"}
        # Only Standard has a choice of draw rule.
        draw = {"draw": chosen["draw"]} if chosen["book"] == Book.STANDARD else {}
        rules = chosen["book"].rules(round_limit=chosen["round_limit"], **draw)
        return {"options": TableOptions(rules, bots=1, level=chosen["level"], clock=0)}

    @property
    def offered(self) -> list[object]:
        """The labels of the preselected choices."""
        duel = Duel(**self.initial)
        labels = {
            "book": BOOK_LABELS[duel.book],
            "round_limit": LENGTHS[duel.round_limit or ""],
            "level": bot_name(duel.level, None),
            "draw": DRAW_LABELS[duel.draw] if duel.book == Book.STANDARD else "",
        }
        return [labels[name] for name in self.fields if labels[name]]


class SoloForm(DuelForm):
    """The form for a rated duel against a bot. It shows bots' ratings, and posts to `new_table`."""

    book = None  # type: ignore[assignment]
    level = pick(
        _("Bot level"),
        lambda: {key: f"{name} · {whole(BOT_RATINGS[key])}" for key, name in LEVEL_LABELS.items()},
        widget=forms.Select,
    )


class SeekForm(forms.Form):
    length = pick(
        _("Length"),
        {
            Length.EITHER.value: _("Either length"),
            Length.QUICK.value: _("Quick match only"),
            Length.FULL.value: _("Full game only"),
        },
        coerce=Length,
        widget=forms.Select,
    )
