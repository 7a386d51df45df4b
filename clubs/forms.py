import zlib
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.words.text import LineField, PlainField, strip_invisible
from clubs.models import Event, Format, Venue
from clubs.models.clubs import DESCRIPTION_LENGTH, TITLE_LENGTH
from clubs.models.events import MOST_STAGES, NAME_LENGTH
from clubs.pad import Pad
from clubs.roster import LONGEST_LINE, MOST_CHARACTERS, Reading
from clubs.services.results import ABSENT_SIDES
from clubs.sheet import MOST_COLUMNS
from games.forms import NewTableForm, RulesForm, pick, switch
from games.rules import DUEL_SEATS, MOST_SEATS, QUICK_ROUNDS, Book, Scoring
from realtime.locale import zone_in

USUAL_STAGES = 4
MOST_POINTS = 999
MOST_MINUTES = 600
MAX_ID = 2**63 - 1
LATEST_YEAR = 2999
BRIEF_LENGTH = 20
ZONE_LENGTH = 64
JUST_NOW = timedelta(minutes=5)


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
    """The settings of an event that can still be changed after it is created."""

    name = LineField(label=_("Name"), max_length=TITLE_LENGTH)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        help_text=_("Optional, and in your own time zone. Everyone sees it in theirs."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    stages = forms.IntegerField(
        label=_("Stages"),
        help_text=_("In each stage, everyone plays one match."),
        min_value=1,
        max_value=MOST_STAGES,
        initial=USUAL_STAGES,
        required=False,
    )
    pairs_itself = switch(
        _("Pair stages automatically"),
        _(
            "The site decides who plays whom when the event starts, and again soon after "
            "each stage’s last result."
        ),
        initial=True,
    )
    zone = forms.CharField(
        max_length=ZONE_LENGTH,
        required=False,
        initial=timezone.get_current_timezone_name,
        widget=forms.HiddenInput,
    )

    def full_clean(self) -> None:
        """Read the start time in the zone that the page showed, which may have changed since."""
        with timezone.override(zone_in(self.data) or timezone.get_current_timezone()):
            super().full_clean()

    def clean_starts_at(self) -> Any:
        moment, stored = self.cleaned_data["starts_at"], self.initial.get("starts_at")
        if moment and moment.year > LATEST_YEAR:
            raise forms.ValidationError(_("Check the year."))
        if moment and stored and moment == stored.replace(second=0, microsecond=0):
            return stored
        if moment and moment < timezone.now() - JUST_NOW:
            raise forms.ValidationError(_("That time has passed. Check it, or leave it empty."))
        return moment

    def clean(self) -> dict[str, Any]:
        self.cleaned_data.pop("zone", None)
        return super().clean() or {}

    @classmethod
    def of(cls, event: Event, data: Any) -> "ScheduleForm":
        stored = {name: getattr(event, name) for name in cls.base_fields if name != "zone"}
        form = cls(data, initial=stored)
        if event.format != Format.SWISS:
            del form.fields["stages"]
        if not event.is_online:
            del form.fields["pairs_itself"]
        return form


class EventForm(ScheduleForm, NewTableForm):
    """A new event, with the options for its tables. Only the name is required."""

    venue = pick(_("Where"), Venue, initial=Venue.ONLINE, coerce=Venue)
    format = pick(
        _("Format"),
        Format,
        initial=Format.SWISS,
        coerce=Format,
        help_text=_(
            "Swiss: you play others with a similar number of wins, which suits a single "
            "evening. Round robin: everyone plays everyone."
        ),
    )
    teams = switch(_("Pairs"), _("Each entry is a fixed pair, who play as a team."))
    bots = level = public = None  # type: ignore[assignment]

    def __init__(self, data: Any, *, book: Book = Book.STANDARD) -> None:
        super().__init__(data, initial={"round_limit": QUICK_ROUNDS, "book": book})
        self.fields["rated"].help_text = _(
            "The games change players’ ratings. A rated event needs a clock and the "
            "Standard rule book."
        )

    def clean(self) -> dict[str, Any]:
        own = (*ScheduleForm.base_fields, "venue", "format")
        chosen = {name: self.cleaned_data.pop(name, None) for name in own if name != "zone"}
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


class Name(LineField):
    def to_python(self, value: object) -> str:
        return strip_invisible(super().to_python(value))


def _number(highest: int, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=highest, required=required)


class MemberForm(forms.Form):
    name = Name(max_length=NAME_LENGTH)


class DirectorForm(MemberForm):
    directs = forms.BooleanField(required=False)


class JoinForm(forms.Form):
    invitation = Name(max_length=NAME_LENGTH, required=False)


class EnterForm(forms.Form):
    partner = Name(max_length=NAME_LENGTH, required=False)


class RosterForm(forms.Form):
    """A pasted list of names, and the director's choices, if any, of how to read it."""

    names = forms.CharField(max_length=MOST_CHARACTERS, required=False, strip=False)
    columns = forms.TypedMultipleChoiceField(
        choices=[(n, n) for n in range(MOST_COLUMNS)], coerce=int, required=False
    )
    splits = forms.BooleanField(required=False)
    read = forms.CharField(max_length=BRIEF_LENGTH, required=False)
    """The checksum of the text that the choices were made for. They are ignored if it changed."""

    @property
    def mark(self) -> str:
        text = "\n".join(self.cleaned_data["names"].splitlines())
        return str(zlib.crc32(text.encode(errors="replace")))

    @property
    def reading(self) -> Reading | None:
        data = self.cleaned_data
        return Reading(data["columns"], data["splits"]) if data["read"] == self.mark else None


class EntryForm(forms.Form):
    entry = _number(MAX_ID)
    takes_part = forms.BooleanField(required=False)


class RenameForm(forms.Form):
    names = forms.CharField(max_length=LONGEST_LINE, required=False)
    entry = _number(MAX_ID)


class PairForm(forms.Form):
    stage = _number(MOST_POINTS, required=False)


class UndoForm(forms.Form):
    stage = _number(MOST_POINTS)


class MatchForm(forms.Form):
    match = _number(MAX_ID)


class TakeBackForm(MatchForm):
    seen = forms.CharField(max_length=BRIEF_LENGTH, required=False)


class ResultForm(TakeBackForm):
    first = _number(MOST_POINTS, required=False)
    second = _number(MOST_POINTS, required=False)
    pad = forms.CharField(max_length=BRIEF_LENGTH, required=False)
    absent = forms.ChoiceField(choices=[(side, side) for side in ABSENT_SIDES], required=False)


class TimerForm(forms.Form):
    minutes = _number(MOST_MINUTES)


class RoundForm(forms.Form):
    """A change to a score pad: add a round, correct an earlier round, or undo the last round."""

    seen = _number(MOST_POINTS)
    round = forms.IntegerField(min_value=1, required=False)
    undo = forms.BooleanField(required=False)

    def __init__(self, pad: Pad, data: Any, *, correcting: int | None) -> None:
        super().__init__(data)
        held = pad.rounds[correcting - 1] if correcting else [""] * len(pad.names)
        if pad.rules.scoring == Scoring.OUT_WINS:
            self.fields["out"] = forms.TypedMultipleChoiceField(
                choices=list(enumerate(pad.names)),
                coerce=int,
                required=False,
                initial=[side for side, pips in enumerate(held) if pips is None],
            )
        for side, name in enumerate(pad.names):
            is_needed = not (self["undo"].data or side in self.marked_out)
            self.fields[f"pips{side}"] = field = _number(pad.rules.set.pips, required=is_needed)
            field.label, field.initial = name, held[side]
            field.error_messages["required"] = (
                _("Enter the number of pips, or tick “Went out”.")
                if "out" in self.fields
                else _("Enter the number of pips, or 0 for a side that went out.")
            )

    @property
    def sides(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("pips")]

    @property
    def marked_out(self) -> list[int]:
        """The sides that are ticked as having gone out, where the scoring asks for that."""
        ticked = set(map(str, self["out"].value() or ())) if "out" in self.fields else set()
        return [side for side in range(MOST_SEATS) if str(side) in ticked]

    def apply(self, pad: Pad) -> Pad:
        data, seen = self.cleaned_data, self.cleaned_data["seen"]
        if data["undo"]:
            return pad.without_last_round(seen=seen)
        pips = [
            None if side in self.marked_out else data[field.name]
            for side, field in enumerate(self.sides)
        ]
        if data["round"]:
            return pad.corrected(data["round"], pips, seen=seen)
        return pad.with_round(pips, seen=seen)


class NewPadForm(RulesForm):
    """A new score pad for a game at home: the players or teams, and the rules that it scores by."""

    round_limit = NewTableForm.base_fields["round_limit"]
    hand = lead = draw = free_draw = reserve = crosswise = None

    def __init__(self, data: Any, *, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        for number in range(1, MOST_SEATS + 1):
            label = _("Player or team %(number)d") % {"number": number}
            self.fields[f"name{number}"] = LineField(
                label=label, max_length=NAME_LENGTH, required=False
            )

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("name")]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        names = [data[field.name] for field in self.name_fields if data[field.name]]
        if len(names) < DUEL_SEATS:
            raise forms.ValidationError(_("Name at least two players or teams."))
        rules = self.take_rules(data | {"players": len(names)})
        return {"names": names, "rules": rules.as_mapping(), "rounds": []}
