"""Fields that several forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules.options import DUEL_SEATS, MOST_SEATS, QUICK_ROUNDS

MAX_ID = 2**63 - 1
LENGTHS: dict[int | str, Any] = {QUICK_ROUNDS: _("Quick match"), "": _("Full game")}


def is_on(value: object) -> bool:
    return str(value).lower() not in {"", "0", "false", "off", "no"}


class Checkbox(forms.CheckboxInput):
    """A checkbox that reads "0", "off" and "no" as unticked. Django's own reads them as ticked."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return is_on(data.get(name, ""))


def switch(label: Any, help_text: Any, *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(
        label=label, help_text=help_text, initial=initial, required=False, widget=Checkbox
    )


def pick(
    label: Any,
    choices: Any,
    *,
    initial: object = None,
    coerce: Any = int,
    help_text: Any = "",
    widget: type[forms.Widget] = forms.RadioSelect,
) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=choices,
        coerce=coerce,
        initial=initial,
        empty_value=None,
        required=False,
        widget=widget,
    )


def seats_field() -> forms.Field:
    choices = [(n, n) for n in range(DUEL_SEATS, MOST_SEATS + 1)]
    return pick(_("Seats"), choices, initial=DUEL_SEATS)


def teams_field() -> forms.BooleanField:
    return switch(_("Teams"), _("With four seats: partners sit opposite, and score together."))
