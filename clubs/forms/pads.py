"""Starting a score pad, and writing a round on it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.words.text import LineField
from clubs.forms.fields import MOST_POINTS, number
from clubs.models.clubs import NAME_LENGTH
from clubs.pad import Pad
from games.forms import NewTableForm, RulesForm
from games.rules import DUEL_SEATS, MOST_SEATS, Scoring


class RoundForm(forms.Form):
    """A change to a score pad: add a round, correct an earlier round, or undo the last round."""

    seen = number(MOST_POINTS)
    round = forms.IntegerField(min_value=1, required=False)
    undo = forms.BooleanField(required=False)

    def __init__(self, pad: Pad, data: Any, *, correcting: int | None) -> None:
        super().__init__(data)
        held = pad.rounds[correcting - 1] if correcting else [""] * len(pad.names)
        if pad.rules.scoring == Scoring.OUT_WINS:
            self.fields["out"] = forms.TypedMultipleChoiceField(
                choices=list(enumerate(pad.names)),
                coerce=int,
                required=False,
                initial=[side for side, pips in enumerate(held) if pips is None],
            )
        for side, name in enumerate(pad.names):
            is_needed = not (self["undo"].data or side in self.marked_out)
            self.fields[f"pips{side}"] = field = number(pad.rules.set.pips, required=is_needed)
            field.label, field.initial = name, held[side]
            field.error_messages["required"] = (
                _("Enter the number of pips, or tick “Went out”.")
                if "out" in self.fields
                else _("Enter the number of pips, or 0 for a side that went out.")
            )

    @property
    def sides(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("pips")]

    @property
    def marked_out(self) -> list[int]:
        """The sides that are ticked as having gone out, where the scoring asks for that."""
        ticked = set(map(str, self["out"].value() or ())) if "out" in self.fields else set()
        return [side for side in range(MOST_SEATS) if str(side) in ticked]

    def apply(self, pad: Pad) -> Pad:
        data, seen = self.cleaned_data, self.cleaned_data["seen"]
        if data["undo"]:
            return pad.without_last_round(seen=seen)
        pips = [
            None if side in self.marked_out else data[field.name]
            for side, field in enumerate(self.sides)
        ]
        if data["round"]:
            return pad.corrected(data["round"], pips, seen=seen)
        return pad.with_round(pips, seen=seen)


class NewPadForm(RulesForm):
    """A new score pad for a game at home: the players or teams, and the rules that it scores by."""

    round_limit = NewTableForm.base_fields["round_limit"]
    hand = lead = draw = free_draw = reserve = crosswise = None

    def __init__(self, data: Any, *, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        for side in range(1, MOST_SEATS + 1):
            label = _("Player or team %(number)d") % {"number": side}
            self.fields[f"name{side}"] = LineField(
                label=label, max_length=NAME_LENGTH, required=False
            )

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("name")]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        names = [data[field.name] for field in self.name_fields if data[field.name]]
        if len(names) < DUEL_SEATS:
            raise forms.ValidationError(_("Name at least two players or teams."))
        rules = self.take_rules(data | {"players": len(names)})
        return {"names": names, "rules": rules.as_mapping(), "rounds": []}
