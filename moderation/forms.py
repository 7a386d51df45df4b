"""The forms for a player's report and for a moderator's action."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.models.sanctions import MAX_REASON_LENGTH
from accounts.models.users import NAME_LENGTH
from accounts.words.text import PlainField
from games.forms import MAX_ID
from games.models import CODE_LENGTH, Table
from moderation.actions import ACTIONS
from moderation.models import Verb
from moderation.models.cases import MAX_NOTE_LENGTH

PERMANENT = 0
HOURS = {
    1: _("1 hour"),
    24: _("1 day"),
    24 * 7: _("1 week"),
    24 * 30: _("30 days"),
    PERMANENT: _("Permanent"),
}


class EvidenceForm(forms.Form):
    """The game or message reported. A message needs its table's code too, as ids are guessable."""

    table = forms.CharField(max_length=CODE_LENGTH, required=False)
    message = forms.IntegerField(min_value=1, max_value=MAX_ID, required=False)

    def __init__(self, subject: User, data: Any) -> None:
        super().__init__(data)
        self.subject = subject

    def clean(self) -> dict[str, Any]:
        code, number = self.cleaned_data.get("table"), self.cleaned_data.get("message")
        table = Table.objects.filter(code=code, seats__player=self.subject).first()
        message = self.subject.messages.filter(pk=number or 0, table=table, removed_at=None).first()
        if (code and not table) or (number and not message):
            raise forms.ValidationError(_("There is no such game or message."))
        return {"table": table, "message": message}


class ReportForm(forms.Form):
    note = PlainField(
        label=_("What is wrong? (optional)"),
        max_length=MAX_NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class ActionForm(forms.Form):
    verb = forms.TypedChoiceField(choices=Verb, coerce=Verb, widget=forms.HiddenInput)
    target = forms.IntegerField(min_value=1, max_value=MAX_ID, widget=forms.HiddenInput)
    next = forms.CharField(required=False, widget=forms.HiddenInput)
    hours = forms.TypedChoiceField(label=_("For"), choices=HOURS, coerce=int, initial=24)
    name = forms.CharField(label=_("New name"), max_length=NAME_LENGTH)
    at_fault = forms.ModelMultipleChoiceField(
        User.objects.all(),
        label=_("At fault"),
        help_text=_(
            "They read the reason, and can appeal. The others are only told of the change."
        ),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    reason = PlainField(label=_("Reason"), max_length=MAX_REASON_LENGTH)

    def __init__(self, verb: str, target: object, data: Any = None, *, initial: Any = None) -> None:
        super().__init__(data, initial=initial, auto_id=False)
        self.label = Verb(verb).label
        if isinstance(target, Table):
            players = [(seat.player_id, seat.name) for seat in target.occupants if seat.player]
            self.fields["at_fault"].widget.choices = players
        for name in {"hours", "name", "at_fault"} - {ACTIONS[verb].asks}:
            del self.fields[name]
