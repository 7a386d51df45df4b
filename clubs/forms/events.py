"""Creating and editing an event."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts.words.text import LineField
from clubs.forms.fields import EARLIEST_YEAR, LATEST_YEAR, EditForm
from clubs.models import Club, Event, Format, Season, Venue
from clubs.models.clubs import TITLE_LENGTH
from clubs.models.events import CHOOSE_THEIR_LENGTH, MOST_STAGES, ZONE_LENGTH
from clubs.pairing.tables import LARGEST
from clubs.selectors.seasons import Seasons
from clubs.selectors.seeds import seed_source
from games.forms import NewTableForm, pick, switch
from games.rules import DUEL_SEATS, QUICK_ROUNDS
from realtime.locale import zone_in

USUAL_STAGES = 4
OFFERED_EVENTS = 20
JUST_NOW = timedelta(minutes=5)


FORMAT_LINES = {
    Format.SWISS: _("You play others who have won about as often. It suits one evening."),
    Format.ROUND_ROBIN: _("Everyone plays everyone."),
    Format.KNOCKOUT: _("The winners go through, until one is left."),
    Format.DRIVE: _("You enter alone, and have a new partner for each match."),
}


def _formats() -> list[tuple[str, SafeString]]:
    line = "<b>{}</b> <small>{}</small>"
    return [(one, format_html(line, one.label, FORMAT_LINES[one])) for one in Format]


def seed_key(source: Event | Season | None) -> str:
    if source is None:
        return ""
    return f"season:{source.key}" if isinstance(source, Season) else f"event:{source.code}"


class ScheduleForm(EditForm):
    """The settings of an event that can still be changed after it is created."""

    name = LineField(label=_("Name"), max_length=TITLE_LENGTH)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        help_text=_("Optional, and in your own time zone. Everyone sees it in theirs."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    repeats_weekly = switch(
        _("Repeat every week"),
        _("When this event is over, the next is made with the same time, options and people."),
    )
    stages = forms.IntegerField(
        label=_("Matches"),
        help_text=_("How many times everyone is given new opponents."),
        min_value=1,
        max_value=MOST_STAGES,
        initial=USUAL_STAGES,
        required=False,
    )
    seeds = forms.ChoiceField(
        label=_("Seeded from"),
        help_text=_("The best in that table get any byes, and meet each other last."),
        required=False,
    )
    is_outside_season = switch(
        _("Leave out of the season’s table"), _("For a final, or a friendly night.")
    )
    pairs_itself = switch(
        _("Pair automatically"),
        _(
            "The site decides who plays whom when the event starts, and again soon after "
            "all the results are in."
        ),
        initial=True,
    )
    zone = forms.CharField(
        max_length=ZONE_LENGTH,
        required=False,
        initial=timezone.get_current_timezone_name,
        widget=forms.HiddenInput,
    )
    may_be_past = False

    def offer_seeds(self, club: Club, *, event: Event | None = None) -> None:
        seasons, chosen = Seasons(club), event and seed_source(event)
        others = club.events.exclude(pk=event.pk if event else 0).order_by("-pk")[:OFFERED_EVENTS]
        sources = [seasons.current, *seasons.listed, *others, *filter(None, [chosen])]
        self._seeds: dict[str, Event | Season] = {seed_key(one): one for one in sources}
        labels = [(key, _seed_label(source)) for key, source in self._seeds.items()]
        self.fields["seeds"].choices = [("", _("Nothing: draw lots")), *labels]  # type: ignore[attr-defined]

    def full_clean(self) -> None:
        """Read the start time in the zone that the page showed, which may have changed since."""
        with timezone.override(zone_in(self.data) or timezone.get_current_timezone()):
            super().full_clean()

    def clean_zone(self) -> Any:
        return timezone.get_current_timezone()

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if "seeds" in cleaned:
            cleaned["seeds"] = self._seeds.get(cleaned["seeds"])
        return cleaned

    def clean_starts_at(self) -> Any:
        moment, stored = self.cleaned_data["starts_at"], self.initial.get("starts_at")
        if moment and not EARLIEST_YEAR <= moment.year <= LATEST_YEAR:
            raise forms.ValidationError(_("Check the year."))
        if moment and stored and moment == stored.replace(second=0, microsecond=0):
            return stored
        if moment and moment < timezone.now() - JUST_NOW and not self.may_be_past:
            raise forms.ValidationError(_("That time has passed. Check it, or leave it empty."))
        return moment

    def clean_repeats_weekly(self) -> bool:
        is_weekly: bool = self.cleaned_data["repeats_weekly"]
        if is_weekly and not self["starts_at"].data:
            raise forms.ValidationError(_("An event needs a start time to repeat every week."))
        return is_weekly

    @classmethod
    def of(cls, event: Event, data: Any) -> "ScheduleForm":
        stored = {name: getattr(event, name) for name in cls.base_fields.keys() - {"zone", "seeds"}}
        form = cls(data, initial=stored | {"seeds": seed_key(seed_source(event))})
        # A night can be typed in afterwards, and then given its true date.
        form.may_be_past = event.paired > 0
        form.offer_seeds(event.club, event=event)
        applies = {
            "repeats_weekly": not hasattr(event, "repeat"),
            "stages": event.format in CHOOSE_THEIR_LENGTH,
            "seeds": event.is_knockout and not event.paired,
            "pairs_itself": event.is_online,
        }
        form.fields = {name: one for name, one in form.fields.items() if applies.get(name, True)}
        return form


def _seed_label(source: Event | Season) -> str:
    if isinstance(source, Season):
        return _("The season %(name)s") % {"name": source.name}
    return f"{source.name}, {formats.date_format(source.shown_day, 'j M Y')}"


class EventForm(ScheduleForm, NewTableForm):
    """A new event, with the options for its tables. Only the name is required."""

    venue = pick(_("Where"), Venue, initial=Venue.ONLINE, coerce=Venue)
    format = pick(_("Format"), _formats, initial=Format.SWISS, coerce=Format)
    teams = switch(_("Pairs"), _("Each entry is a fixed pair, who play as a team."))
    players = pick(
        _("People at a table"),
        [(n, n) for n in range(DUEL_SEATS, LARGEST + 1)],
        initial=DUEL_SEATS,
        help_text=_(
            "With three or four, each plays for themselves. The tables’ sizes vary so that "
            "nobody sits out."
        ),
    )
    edits = False
    bots = level = public = None  # type: ignore[assignment]

    def __init__(self, data: Any, *, club: Club, initial: dict[str, Any]) -> None:
        super().__init__(data, initial={"round_limit": QUICK_ROUNDS} | initial)
        self.offer_seeds(club)
        self.fields["rated"].help_text = _(
            "The games change players’ ratings. A rated event needs a clock and the "
            "Standard rule book."
        )

    @classmethod
    def like(cls, event: Event) -> dict[str, Any]:
        """The choices that give another event with this one's options."""
        same = {name: getattr(event, name) for name in ("venue", "format", "clock")}
        if event.is_online:
            same |= {"rated": event.rated, "pairs_itself": event.pairs_itself}
        if event.format in CHOOSE_THEIR_LENGTH:
            same["stages"] = event.stages or USUAL_STAGES
        seating = {"teams": event.has_pairs, "players": event.rules.sides}
        return cls.initial_for(event.rules, None) | same | seating

    def clean(self) -> dict[str, Any]:
        given, own = self.cleaned_data, (*ScheduleForm.base_fields, "venue", "format")
        chosen = {name: value for name in own if (value := given.pop(name, None)) is not None}
        has_tiles = chosen.get("venue") == Venue.TILES
        if "round_limit" not in self.data and not has_tiles:
            given["round_limit"] = QUICK_ROUNDS
        given["teams"] = given.get("teams") or chosen.get("format") == Format.DRIVE
        if given["teams"] and given.get("players") == DUEL_SEATS:
            del given["players"]
        cleaned = super().clean()
        is_open = "options" in cleaned and cleaned["options"].rules.sides > DUEL_SEATS
        if is_open and not (has_tiles and chosen.get("format", Format.SWISS) == Format.SWISS):
            raise forms.ValidationError(
                _("Tables of three or four are only for a Swiss event with real tiles.")
            )
        seeds = self._seeds.get(chosen.get("seeds", ""))
        return {"stages": USUAL_STAGES} | chosen | {"seeds": seeds} | cleaned
