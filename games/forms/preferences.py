from django import forms

from accounts.models import User
from games.forms.fields import Checkbox


class PreferencesForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = (
            *("large_tiles", "coloured_pips", "confirms_moves"),
            *("fast_pace", "auto_play", "challengers"),
        )
        widgets = dict.fromkeys(fields[:-1], Checkbox)
