"""The small forms that are posted to an event."""

from django import forms

from clubs.forms.fields import MOST_POINTS, Ids, Name, number, seen_field
from clubs.models.clubs import NAME_LENGTH
from games.forms import MAX_ID

MOST_MINUTES = 600
SIDE_FIELDS = ("first", "second", "third", "fourth")


class EnterForm(forms.Form):
    partner = Name(max_length=NAME_LENGTH, required=False)


class EntryForm(forms.Form):
    entry = number(MAX_ID)
    takes_part = forms.BooleanField(required=False)


class TopForm(forms.Form):
    top = forms.IntegerField(min_value=1, max_value=MOST_POINTS)


class PairForm(forms.Form):
    stage = number(MOST_POINTS, required=False)


class UndoForm(forms.Form):
    stage = number(MOST_POINTS)


class SwapForm(forms.Form):
    one = number(MAX_ID)
    other = number(MAX_ID)
    seen = seen_field()


class TimerForm(forms.Form):
    minutes = number(MOST_MINUTES)


class MatchForm(forms.Form):
    match = number(MAX_ID)
    undoes = seen_field()


class TakeBackForm(MatchForm):
    seen = seen_field()


class ResultForm(TakeBackForm):
    first = number(MOST_POINTS, required=False)
    second = number(MOST_POINTS, required=False)
    third = number(MOST_POINTS, required=False)
    fourth = number(MOST_POINTS, required=False)
    absent = Ids(required=False)
    pad = seen_field()
