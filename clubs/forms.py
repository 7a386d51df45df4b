from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.text import LineField, PlainField, bare
from clubs.models import Event, Format, Venue
from clubs.models.clubs import DESCRIPTION_LENGTH, TITLE_LENGTH
from clubs.models.events import MOST_STAGES, NAME_LENGTH
from clubs.pad import ALL_PIPS
from clubs.services.results import ABSENT_SIDES
from games.forms.fields import MOST_SEATS, pick, switch
from games.forms.new_table import NewTableForm
from games.rules.options import DUEL_SEATS, QUICK_ROUNDS

USUAL_STAGES = 4
MOST_POINTS = 999
MOST_MINUTES = 600
MAX_ID = 2**63 - 1
LATEST_YEAR = 2999


class ClubForm(forms.Form):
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
        self.cleaned_data["is_open"] = self.cleaned_data.pop("open")
        return self.cleaned_data


class ScheduleForm(forms.Form):
    """What can still be changed of an event once it is made."""

    name = LineField(label=_("Name"), max_length=TITLE_LENGTH)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        help_text=_("Optional, and in your own time zone. Everyone sees it in theirs."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    stages = forms.IntegerField(
        label=_("Stages"),
        help_text=_("Everyone plays one match in each."),
        min_value=1,
        max_value=MOST_STAGES,
        initial=USUAL_STAGES,
        required=False,
    )
    pairs_itself = switch(
        _("Pair stages automatically"),
        _("At the start, and then soon after each stage’s last result."),
        initial=True,
    )

    def clean_starts_at(self) -> Any:
        moment = self.cleaned_data["starts_at"]
        if moment and not timezone.now().year - 1 <= moment.year <= LATEST_YEAR:
            raise forms.ValidationError(_("Check the year."))
        return moment

    @classmethod
    def of(cls, event: Event, data: Any) -> "ScheduleForm":
        form = cls(data, initial={name: getattr(event, name) for name in cls.base_fields})
        if event.format != Format.SWISS:
            del form.fields["stages"]
        if not event.is_online:
            del form.fields["pairs_itself"]
        return form


class EventForm(ScheduleForm, NewTableForm):
    """An event, and its tables' options. All but the name are optional."""

    venue = pick(_("Where"), Venue, initial=Venue.ONLINE, coerce=Venue)
    format = pick(
        _("Format"),
        Format,
        initial=Format.SWISS,
        coerce=Format,
        help_text=_("Swiss pairs equal records, for a night. In a round robin, everyone meets."),
    )
    teams = switch(_("Pairs"), _("Each entry is a fixed pair, who play as a team."))
    bots = level = public = None  # type: ignore[assignment]

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"round_limit": QUICK_ROUNDS})
        self.fields["rated"].help_text = _("It needs a clock, and no house rule.")

    def clean(self) -> dict[str, Any]:
        own = (*ScheduleForm.base_fields, "venue", "format")
        chosen = {name: self.cleaned_data.pop(name, None) for name in own}
        if "round_limit" not in self.data and chosen["venue"] != Venue.TILES:
            self.cleaned_data["round_limit"] = QUICK_ROUNDS
        cleaned = super().clean()
        if "options" in cleaned and cleaned["options"].rules.sides != DUEL_SEATS:
            raise forms.ValidationError(
                _("An event’s match has two sides: two players, or two pairs.")
            )
        return (
            {"stages": USUAL_STAGES} | {k: v for k, v in chosen.items() if v is not None} | cleaned
        )


class Name(forms.CharField):
    def to_python(self, value: object) -> str:
        return bare(super().to_python(value) or "")


def _number(highest: int, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=highest, required=required)


class MemberForm(forms.Form):
    name = Name(max_length=NAME_LENGTH)


class DirectorForm(MemberForm):
    directs = forms.BooleanField(required=False)


class JoinForm(forms.Form):
    invitation = Name(required=False)


class EnterForm(forms.Form):
    partner = Name(max_length=NAME_LENGTH, required=False)


class RosterForm(forms.Form):
    names = forms.CharField(required=False, strip=False)


class EntryForm(forms.Form):
    entry = _number(MAX_ID)
    takes_part = forms.BooleanField(required=False)


class RenameForm(RosterForm):
    entry = _number(MAX_ID)


class PairForm(forms.Form):
    stage = _number(MOST_POINTS, required=False)


class UndoForm(forms.Form):
    stage = _number(MOST_POINTS)


class MatchForm(forms.Form):
    match = _number(MAX_ID)


class ResultForm(MatchForm):
    first = _number(MOST_POINTS, required=False)
    second = _number(MOST_POINTS, required=False)
    seen = forms.CharField(required=False)
    absent = forms.ChoiceField(choices=[(side, side) for side in ABSENT_SIDES], required=False)


class TimerForm(forms.Form):
    minutes = _number(MOST_MINUTES)


class RoundForm(forms.Form):
    """A round for a score pad, or its undoing. A side that is left empty has no pips."""

    seen = _number(MOST_POINTS)
    undo = forms.BooleanField(required=False)

    def __init__(self, names: Any, data: Any = None) -> None:
        super().__init__(data)
        for side, name in enumerate(names):
            self.fields[f"pips{side}"] = field = _number(ALL_PIPS, required=False)
            field.label, field.widget.attrs["inputmode"] = name, "numeric"

    @property
    def sides(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("pips")]

    def clean(self) -> dict[str, Any]:
        pips = [self.cleaned_data.get(field.name) for field in self.sides]
        is_undo = self.cleaned_data["undo"]
        if not (self.errors or is_undo) and set(pips) == {None}:
            raise forms.ValidationError(_("Tap in the tiles that are left, or type the pips."))
        return {
            "seen": self.cleaned_data.get("seen"),
            "pips": None if is_undo else [n or 0 for n in pips],
        }


class KitchenForm(forms.Form):
    """A new pad: two to four players or teams, and the length of their game."""

    round_limit = NewTableForm.base_fields["round_limit"]
    target = NewTableForm.base_fields["target"]

    def __init__(self, data: Any, *, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        for number in range(1, MOST_SEATS + 1):
            label = _("Player or team %(number)d") % {"number": number}
            self.fields[f"name{number}"] = LineField(
                label=label, max_length=NAME_LENGTH, required=False
            )
        self.order_fields(list(self.fields)[-MOST_SEATS:])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        names = [name for key, name in data.items() if key.startswith("name") and name]
        if len(names) < DUEL_SEATS and not self.errors:
            raise forms.ValidationError(_("Name at least two players or teams."))
        rules = {name: data[name] for name in ("target", "round_limit") if data.get(name)}
        return {"names": names, "rules": rules, "rounds": []}
