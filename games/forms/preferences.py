from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.models.preferences import Face
from games.forms.fields import Checkbox
from games.presenters.faces import face_picture


def _faces() -> list[tuple[str, SafeString]]:
    label = '{}<span class="unseen">{}</span>'
    return [(face, format_html(label, face_picture(face), name)) for face, name in Face.choices]


class PreferencesForm(forms.ModelForm[User]):
    face = forms.ChoiceField(
        label=_("Your face"), choices=_faces, required=False, widget=forms.RadioSelect
    )

    class Meta:
        model = User
        fields = (
            *("face", "large_tiles", "coloured_pips", "confirms_moves"),
            *("fast_pace", "auto_play", "challengers"),
        )
        widgets = dict.fromkeys(fields[1:-1], Checkbox)
