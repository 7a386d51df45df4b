"""Forms for query strings: a position in a game, a search, and a history filter."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models.users import NAME_LENGTH
from accounts.words.text import strip_invisible
from games.models.labels import POOL_LABELS
from games.selectors.history import UNRATED


class PositionForm(forms.Form):
    """A position of a finished game: `at` in a replay, and `step` in an exercise."""

    def __init__(self, data: Any, *, last: int, seats: int) -> None:
        super().__init__(data)
        for name, highest in {"at": last, "step": last, "seat": seats - 1}.items():
            self.fields[name] = forms.IntegerField(min_value=0, max_value=highest, required=False)


class SearchForm(forms.Form):
    q = forms.CharField(max_length=NAME_LENGTH, required=False)

    def clean_q(self) -> str:
        return strip_invisible(self.cleaned_data["q"])


class HistoryForm(forms.Form):
    pool = forms.ChoiceField(
        label=_("Kind"),
        choices={"": _("All"), **POOL_LABELS, UNRATED: _("Unrated")},
        required=False,
    )
    won = forms.TypedChoiceField(
        label=_("Result"),
        choices={"": _("All"), "yes": _("Won"), "no": _("Lost")},
        coerce="yes".__eq__,
        empty_value=None,
        required=False,
    )
    against = forms.CharField(label=_("With player"), max_length=NAME_LENGTH, required=False)
