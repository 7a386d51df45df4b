from django import forms

from games.rules import MAX_MOVE_LENGTH


class MoveForm(forms.Form):
    move = forms.CharField(max_length=MAX_MOVE_LENGTH)
    step = forms.IntegerField(required=False)


class SlideForm(forms.Form):
    at = forms.IntegerField(min_value=0, required=False)
