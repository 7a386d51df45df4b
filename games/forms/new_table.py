"""The options of a new table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.bots import Level
from games.forms.fields import LENGTHS, pick, seats_field, switch, teams_field
from games.forms.rules import RulesForm
from games.models.labels import LEVEL_LABELS, clock_name
from games.policy.timing import CLOCK_SECONDS, DEFAULT_CLOCK_SECONDS, SLOW_CLOCK_SECONDS
from games.rules import DUEL_SEATS, MOST_SEATS, Rules
from games.rules.books import BOOK_OPTIONS
from games.rules.options import QUICK_ROUNDS, ROUND_LIMITS, TEAM_SEATS
from games.services.seating.tables import TableOptions, why_unrated


class NewTableForm(RulesForm):
    """A table's options. Every field is optional, and an absent checkbox is off."""

    players = seats_field()
    teams = teams_field()
    bots = pick(
        _("Bots"),
        [(n, n or _("None")) for n in range(MOST_SEATS)],
        initial=0,
        help_text=_("To fill the other seats, send people the table’s link."),
    )
    level = pick(_("Bot level"), LEVEL_LABELS, initial=Level.CASUAL, coerce=Level)
    round_limit = forms.IntegerField(
        label=_("Length"),
        help_text=_("A quick match is three rounds, and a full game goes on to the winning score."),
        min_value=ROUND_LIMITS[0],
        max_value=ROUND_LIMITS[-1],
        initial="",
        required=False,
        widget=forms.RadioSelect(choices=list(LENGTHS.items())),
    )
    rated = switch(
        _("Rated"),
        _(
            "The result changes your rating. You need the Standard rule book, and either a "
            "game between people with a clock, or a game against one bot."
        ),
        initial=True,
    )
    public = switch(
        _("Public"),
        _(
            "The table is listed on the home page, for anyone to join or watch. Otherwise "
            "people need your link."
        ),
    )
    clock = pick(
        _("Clock"),
        lambda: [(n, clock_name(n)) for n in (*CLOCK_SECONDS, *SLOW_CLOCK_SECONDS, 0)],
        initial=DEFAULT_CLOCK_SECONDS,
        help_text=_(
            "The time allowed for each turn. With a day or more, players need not be online"
            " together."
        ),
    )

    def clean(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        if self.errors:
            return given
        if given["teams"]:
            given.setdefault("players", TEAM_SEATS)
        if given.get("clock") in SLOW_CLOCK_SECONDS and "round_limit" not in self.data:
            given["round_limit"] = QUICK_ROUNDS
        rules = self.take_rules(given)
        options = TableOptions(rules=rules, **given)
        if options.bots >= rules.players:
            raise forms.ValidationError(_("That many bots would leave no seat for you."))
        if "clock" not in given and options.bots == rules.players - 1:
            options = replace(options, clock=0)
        return {"options": options}


class ChallengeForm(NewTableForm):
    """A new table's options, for a challenge. One seat must be left for the opponent."""

    def __init__(self, data: Any, *, initial: dict[str, Any] | None) -> None:
        usual: dict[str, Any] = {"round_limit": QUICK_ROUNDS} | (initial or {})
        # The last challenge's choices spell out every rule. Show them as a book and its changes.
        if spelt_out := {name: usual.pop(name) for name in usual.keys() & BOOK_OPTIONS}:
            rules = Rules(players=usual.get("players", DUEL_SEATS), **spelt_out)
            length = {"round_limit": usual["round_limit"]}
            usual |= self.initial_for(rules, usual.get("book")) | length
        super().__init__(data, initial=usual | {"public": False})

    def clean(self) -> dict[str, Any]:
        if "round_limit" not in self.data:
            self.cleaned_data["round_limit"] = QUICK_ROUNDS
        cleaned = super().clean()
        options = cleaned.get("options")
        if options and options.bots >= options.rules.players - 1:
            raise forms.ValidationError(_("That many bots would leave no seat for your opponent."))
        return cleaned

    @property
    def choices_made(self) -> dict[str, Any]:
        """The chosen options, in a form that can be passed as `initial` next time."""
        options = self.cleaned_data["options"]
        chosen: dict[str, Any] = {"round_limit": ""} | options.rules.as_mapping()
        others = ("bots", "level", "clock", "rated", "public")
        return chosen | {name: getattr(options, name) for name in others}


@contextmanager
def unrated_if_needed(
    request: HttpRequest, options: TableOptions, *players: User
) -> Iterator[TableOptions]:
    """Yield `options`, made unrated if they cannot be rated. If the block succeeds, say why.

    Rated is ticked by default, so it gives way to the choices that the player made on purpose.
    """
    reason = why_unrated(*players, options=options) if options.rated and players else None
    yield replace(options, rated=False) if reason else options
    if reason:
        messages.info(request, _("This table is unrated. %(reason)s") % {"reason": reason.label})
