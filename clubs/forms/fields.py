"""What several forms share."""

from typing import Any

from django import forms

from accounts.words.text import LineField, strip_invisible
from games.forms import MAX_ID

MOST_POINTS = 999
EARLIEST_YEAR, LATEST_YEAR = 1900, 2999
BRIEF_LENGTH = 20


class Name(LineField):
    def to_python(self, value: object) -> str:
        return strip_invisible(super().to_python(value))


class Ids(forms.Field):
    """The ids that a few ticked boxes send."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return list(map(number(MAX_ID).clean, value or ()))


def number(highest: int, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=highest, required=required)


def seen_field() -> forms.CharField:
    """A hidden field that says what the form's page showed."""
    return forms.CharField(max_length=BRIEF_LENGTH, required=False)


class EditForm(forms.Form):
    """A field that was left alone keeps its stored value, which someone may have changed since."""

    edits = True
    """False in a form whose initial values are only suggestions."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & self.initial.keys():
            self.fields[name].show_hidden_initial = self.edits

    def clean(self) -> dict[str, Any]:
        cleaned: dict[str, Any] = super().clean() or {}
        for name in cleaned.keys() & self.initial.keys() if self.edits else ():
            if self[name].html_initial_name in self.data and name not in self.changed_data:
                cleaned[name] = self.initial[name]
        return cleaned
