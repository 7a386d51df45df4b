"""The short forms on the home page: Play, Solo and quick pair."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.bots import Level
from games.forms.fields import LENGTHS, pick
from games.models.labels import DRAW_LABELS, LEVEL_LABELS, bot_name
from games.policy.elo import BOT_RATINGS, whole
from games.policy.pairing import Length
from games.rules import DrawRule, Rules
from games.selectors.duels import Duel
from games.services.seating.tables import TableOptions


class DuelForm(forms.Form):
    """The options of a duel against a bot. A field that is not sent keeps its `offered` value."""

    round_limit = pick(_("Length"), LENGTHS, widget=forms.Select)
    level = pick(_("Bot level"), LEVEL_LABELS, coerce=Level, widget=forms.Select)
    draw = pick(_("When nothing fits"), DRAW_LABELS, coerce=DrawRule, widget=forms.Select)

    def __init__(self, offered: Duel, data: Any = None) -> None:
        ids = f"{type(self).__name__.lower()}-%s"
        super().__init__(data, initial=offered._asdict(), auto_id=ids)

    def clean(self) -> dict[str, Any]:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        chosen = dict(self.initial) | {k: v for k, v in sent.items() if v or k == "round_limit"}
        rules = Rules(draw=chosen["draw"], round_limit=chosen["round_limit"])
        return {"options": TableOptions(rules, bots=1, level=chosen["level"], clock=0)}

    @property
    def offered(self) -> list[object]:
        """The labels of the preselected length, bot level and draw rule."""
        length, level, draw = (self.initial[name] for name in self.fields)
        return [LENGTHS[length or ""], bot_name(level, None), DRAW_LABELS[draw]]


class SoloForm(DuelForm):
    """The form for a rated duel against a bot. It shows bots' ratings, and posts to `new_table`."""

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
