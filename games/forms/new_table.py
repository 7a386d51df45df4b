"""The options of a new table."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.bots import Level
from games.forms.fields import MOST_SEATS, pick, switch
from games.models.labels import DRAW_LABELS, LEVEL_LABELS
from games.policy.timing import CLOCK_SECONDS, DEFAULT_CLOCK_SECONDS
from games.refusals import refused_by_rules
from games.rules import DrawRule, Rules, RulesError
from games.rules.options import (
    HAND_SIZES,
    HIGHEST_TARGET,
    LOWEST_TARGET,
    STANDARD_TARGET,
    TEAM_SEATS,
)
from games.services.seating.tables import TableOptions

OFFERED_TARGETS = (50, STANDARD_TARGET, 150, 200)


class NewTableForm(forms.Form):
    """A table's options. Every field is optional, and an absent checkbox is off."""

    players = pick(_("Seats"), [(n, n) for n in HAND_SIZES], initial=Rules().players)
    teams = switch(_("Teams"), _("With four seats: partners sit opposite, and score together."))
    bots = pick(
        _("Bots"),
        [(n, n or _("None")) for n in range(MOST_SEATS)],
        initial=0,
        help_text=_("People join the other seats by your link."),
    )
    level = pick(_("Bot level"), LEVEL_LABELS, initial=Level.CASUAL, coerce=Level)
    rated = switch(
        _("Rated"),
        _("To 100 with no house rule: people with a clock, or a duel against a bot."),
        initial=True,
    )
    public = switch(
        _("Public"), _("Listed in the lobby, for anyone to join or watch."), initial=True
    )
    clock = pick(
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
    draw = pick(
        _("When nothing fits"),
        DRAW_LABELS,
        initial=DrawRule.ONE,
        coerce=DrawRule,
        help_text=_("Draw one tile and end your turn, or draw on until you can play."),
    )
    free_draw = switch(_("Free draw"), _("A house rule: you may draw even when a tile fits."))
    crosswise = switch(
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
            raise forms.ValidationError(str(refused_by_rules(error))) from error
        options = TableOptions(rules=rules, **given)
        if options.bots >= rules.players:
            raise forms.ValidationError(_("That many bots would leave no seat for you."))
        if "clock" not in given and options.bots == rules.players - 1:
            options = replace(options, clock=0)
        return {"options": options}
