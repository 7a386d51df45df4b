"""A club, its members and its seasons."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from accounts.words.text import LineField, PlainField
from clubs.forms.fields import EARLIEST_YEAR, LATEST_YEAR, EditForm, Name
from clubs.models.clubs import DESCRIPTION_LENGTH, NAME_LENGTH, TITLE_LENGTH
from games.forms import switch

MOST_NIGHTS = 366


class ClubForm(EditForm):
    name = LineField(label=_("Name"), max_length=TITLE_LENGTH)
    description = PlainField(
        label=_("Description"),
        max_length=DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    open = switch(
        _("Open to all"),
        _("Anyone can see it and join. Otherwise it is private, and joined by invitation."),
    )

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.cleaned_data["is_open"] = self.cleaned_data.pop("open")
        return self.cleaned_data


class MemberForm(forms.Form):
    name = Name(max_length=NAME_LENGTH)


class DirectorForm(MemberForm):
    directs = forms.BooleanField(required=False)


class JoinForm(forms.Form):
    invitation = Name(max_length=NAME_LENGTH, required=False)


def _day(label: Any) -> forms.DateField:
    check = _("Check the year.")
    return forms.DateField(
        label=label,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        validators=[
            MinValueValidator(date(EARLIEST_YEAR, 1, 1), check),
            MaxValueValidator(date(LATEST_YEAR, 12, 31), check),
        ],
    )


class SeasonForm(EditForm):
    name = LineField(label=_("Name"), max_length=TITLE_LENGTH)
    first_day = _day(_("First day"))
    last_day = _day(_("Last day"))
    best_nights = forms.IntegerField(
        label=_("Best nights to count"),
        help_text=_("With 10, each person’s ten best nights count. Leave it empty to count all."),
        min_value=1,
        max_value=MOST_NIGHTS,
        required=False,
    )
