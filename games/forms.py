"""What the edges accept. Forms check the shape of a request; services decide the rest."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.models.users import NAME_LENGTH
from games.bots import Level
from games.models import Preset, Table
from games.models.cases import MAX_NOTE_LENGTH
from games.models.labels import DRAW_LABELS, LEVEL_LABELS, POOL_LABELS
from games.policy.timing import CLOCK_SECONDS, DEFAULT_CLOCK_SECONDS
from games.rules import DrawRule, Rules, RulesError
from games.rules.options import (
    HAND_SIZES,
    HIGHEST_TARGET,
    LOWEST_TARGET,
    STANDARD_TARGET,
    TEAM_SEATS,
)
from games.selectors.history import UNRATED
from games.services.errors import RefusedError
from games.services.tables import TableOptions

OFFERED_TARGETS = (50, STANDARD_TARGET, 150, 200)
MAX_MOVE_LENGTH = 16
_PLAIN_MOVE = re.compile("[-A-Za-z0-9]{3,4} [0-9]{1,9}")
MAX_ID = 2**63 - 1
MOST_SEATS = max(HAND_SIZES)


class Checkbox(forms.CheckboxInput):
    """Django's reads "0" and "off" as ticked."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return str(data.get(name, "")).lower() not in {"", "0", "false", "off", "no"}


def _switch(label: Any, help_text: Any, *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(
        label=label, help_text=help_text, initial=initial, required=False, widget=Checkbox
    )


def _pick(
    label: Any, choices: Any, *, initial: object, coerce: Any = int, help_text: Any = ""
) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=choices,
        coerce=coerce,
        initial=initial,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )


class NewTableForm(forms.Form):
    """Every field is optional, and an absent checkbox is off."""

    players = _pick(_("Seats"), [(n, n) for n in HAND_SIZES], initial=Rules().players)
    teams = _switch(_("Teams"), _("With four seats: partners sit opposite, and score together."))
    bots = _pick(
        _("Bots"),
        [(n, n or _("None")) for n in range(MOST_SEATS)],
        initial=0,
        help_text=_("People join the other seats by your link."),
    )
    level = _pick(_("Bot level"), LEVEL_LABELS, initial=Level.CASUAL, coerce=Level)
    rated = _switch(
        _("Rated"),
        _("To 100 with no house rule: people with a clock, or a duel against a bot."),
        initial=True,
    )
    public = _switch(
        _("Public"), _("Listed in the lobby, for anyone to join or watch."), initial=True
    )
    clock = _pick(
        _("Clock"),
        [*((n, _("%(seconds)d s") % {"seconds": n}) for n in CLOCK_SECONDS), (0, _("None"))],
        initial=DEFAULT_CLOCK_SECONDS,
        help_text=_("When a turn runs out, a bot makes that move."),
    )
    target = forms.IntegerField(
        label=_("Play to"),
        help_text=_("The first side to reach this score wins."),
        min_value=LOWEST_TARGET,
        max_value=HIGHEST_TARGET,
        initial=STANDARD_TARGET,
        required=False,
        widget=forms.RadioSelect(choices=[(n, n) for n in OFFERED_TARGETS]),
    )
    draw = _pick(
        _("When nothing fits"),
        DRAW_LABELS,
        initial=DrawRule.ONE,
        coerce=DrawRule,
        help_text=_("Draw one tile and end your turn, or draw on until you can play."),
    )
    free_draw = _switch(_("Free draw"), _("A house rule: you may draw even when a tile fits."))
    crosswise = _switch(
        _("Crosswise matadors"), _("A house rule: a matador lies across, and offers both halves.")
    )

    def clean(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        if self.errors:
            return given
        if given["teams"]:
            given.setdefault("players", TEAM_SEATS)
        rule_names = Rules().as_mapping().keys() & given.keys()
        try:
            rules = Rules(**{name: given.pop(name) for name in rule_names})
        except RulesError as error:
            raise forms.ValidationError(str(RefusedError.because(error))) from error
        options = TableOptions(rules=rules, **given)
        if options.bots >= rules.players:
            raise forms.ValidationError(_("That many bots would leave no seat for you."))
        if "clock" not in given and options.bots == rules.players - 1:
            options = replace(options, clock=0)
        return {"options": options}


class MoveForm(forms.Form):
    """A move from a form post or a socket message."""

    move = forms.CharField(max_length=MAX_MOVE_LENGTH)
    version = forms.IntegerField()


class ChatForm(forms.Form):
    text = forms.CharField(required=False)
    preset = forms.ChoiceField(choices=Preset, required=False)


class SeatForm(forms.Form):
    seat = forms.IntegerField(min_value=0, max_value=MOST_SEATS - 1)
    level = _pick(_("Bot level"), LEVEL_LABELS, initial=Level.CASUAL, coerce=Level)


class PositionForm(forms.Form):
    """A position of a finished game: `at` in a replay, and `step` in an exercise."""

    def __init__(self, data: Any, *, last: int, seats: int) -> None:
        super().__init__(data)
        for name, highest in {"at": last, "step": last, "seat": seats - 1}.items():
            self.fields[name] = forms.IntegerField(min_value=0, max_value=highest, required=False)


class SearchForm(forms.Form):
    q = forms.CharField(max_length=NAME_LENGTH, required=False)


class HistoryForm(forms.Form):
    pool = forms.ChoiceField(
        label=_("Kind"),
        choices={"": _("All"), **POOL_LABELS, UNRATED: _("Unrated")},
        required=False,
    )
    won = forms.TypedChoiceField(
        label=_("Result"),
        choices={"": _("All"), "yes": _("Won"), "no": _("Lost")},
        coerce="yes".__eq__,
        empty_value=None,
        required=False,
    )
    against = forms.CharField(label=_("With player"), max_length=NAME_LENGTH, required=False)


class EvidenceForm(forms.Form):
    """What a report is about. A message needs its table's code, so that none can be fished for."""

    table = forms.CharField(required=False)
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
    note = forms.CharField(
        label=_("What is wrong? (optional)"),
        max_length=MAX_NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


def read_move(data: Mapping[str, str]) -> dict[str, Any]:
    """`cleaned(MoveForm(data))`, without building a form when there is plainly nothing wrong."""
    move, version = data.get("move", ""), data.get("version", "")
    if _PLAIN_MOVE.fullmatch(f"{move} {version}"):
        return {"move": move, "version": int(version)}
    return cleaned(MoveForm(data))


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The data of a form that no page shows again, or a refusal that names its first fault."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    raise RefusedError(
        _("That request could not be read. %(field)s: %(error)s")
        % {"field": name, "error": errors[0]}
    )
