"""A club's people, and pasted lists of their names."""

import zlib

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.forms.fields import EditForm, number, seen_field
from clubs.models.clubs import NAME_LENGTH
from clubs.roster import MOST_CHARACTERS, Reading, tidy
from clubs.sheet import MOST_COLUMNS
from games.forms import MAX_ID, switch

MOST_HEAD_START = 200


class PersonForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, required=False)
    head_start = forms.IntegerField(
        label=_("Head start"),
        help_text=_(
            "The points that they start on, with real tiles. It applies to matches that are "
            "paired from now on."
        ),
        min_value=0,
        max_value=MOST_HEAD_START,
        required=False,
    )
    is_retired = switch(
        _("Retired"),
        _("They no longer come, so they are not offered for events. Their results stay."),
    )

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])

    def clean_head_start(self) -> int:
        return self.cleaned_data["head_start"] or 0


class MergeForm(forms.Form):
    other = number(MAX_ID)


class RosterForm(forms.Form):
    """A pasted list of names, and the director's choices, if any, of how to read it."""

    names = forms.CharField(max_length=MOST_CHARACTERS, required=False, strip=False)
    columns = forms.TypedMultipleChoiceField(
        choices=[(n, n) for n in range(MOST_COLUMNS)], coerce=int, required=False
    )
    splits = forms.BooleanField(required=False)
    read = seen_field()
    """The checksum of the text that the choices were made for. They are ignored if it changed."""

    @property
    def mark(self) -> str:
        text = "\n".join(self.cleaned_data["names"].splitlines())
        return str(zlib.crc32(text.encode(errors="replace")))

    @property
    def reading(self) -> Reading | None:
        data = self.cleaned_data
        return Reading(data["columns"], data["splits"]) if data["read"] == self.mark else None
