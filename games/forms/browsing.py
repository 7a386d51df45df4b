"""Forms for query strings: a search, and a history filter."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models.users import NAME_LENGTH
from accounts.words.text import strip_invisible
from games.models.labels import POOL_LABELS
from games.selectors.history import UNRATED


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
