"""Forms for the actions at a table, whether they come by POST or over a socket."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models.users import NAME_LENGTH
from accounts.refusals import RefusedError, first_error_message
from games.bots import Level
from games.forms.fields import pick
from games.models import Preset
from games.models.labels import LEVEL_LABELS
from games.refusals import Refusal
from games.rules import MOST_SEATS
from games.rules.moves import MAX_MOVE_LENGTH


class MoveForm(forms.Form):
    """A move from a form post or a socket message."""

    move = forms.CharField(max_length=MAX_MOVE_LENGTH)
    version = forms.IntegerField()


class ShowForm(forms.Form):
    version = forms.IntegerField(required=False)


class ChatForm(forms.Form):
    text = forms.CharField(required=False)
    preset = forms.ChoiceField(choices=Preset, required=False)


class KeepSeatForm(forms.Form):
    player = forms.CharField(max_length=NAME_LENGTH)


class DealingForm(forms.Form):
    when_full = forms.BooleanField(required=False)


class RematchForm(forms.Form):
    level = pick(_("Bot level"), LEVEL_LABELS, coerce=Level)


class SeatForm(forms.Form):
    version = forms.IntegerField(required=False)
    seat = forms.IntegerField(min_value=0, max_value=MOST_SEATS - 1)
    level = pick(_("Bot level"), LEVEL_LABELS, initial=Level.CASUAL, coerce=Level)


def cleaned(form: type[forms.Form], data: Mapping[str, Any]) -> dict[str, Any]:
    """Return `data` as cleaned by the form's fields, or raise RefusedError at the first bad field.

    It is for forms that no page shows again. No form is created, because that would copy the fields
    at every move, so the form's own `clean` methods do not run.
    """
    values = {}
    for name, field in form.base_fields.items():
        try:
            values[name] = field.clean(data.get(name))
        except forms.ValidationError as error:
            raise RefusedError(
                Refusal.BAD_FIELD, field=name, why=first_error_message(error)
            ) from error
    return values
