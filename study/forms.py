"""Forms for the addresses of the study page and the analysis board."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.words.text import strip_invisible
from games.bots import is_possible
from games.forms import RulesForm, pick, seats_field, teams_field
from games.presenters import rules_query
from games.rules import (
    MOST_SEATS,
    Move,
    Rules,
    RulesError,
    SeatView,
    Tile,
    parse_move,
    parse_tile,
)
from study.past import player_name
from study.typed import ME, dealt_view, words_of

MOST_CHARACTERS = 1500
"""The longest text of moves. The longest round that the rules allow takes half of this."""


class PositionForm(forms.Form):
    """A position of a past game: `at` on the study page, and `step` in a retry."""

    line = forms.CharField(max_length=MOST_CHARACTERS, required=False)

    def __init__(self, data: Any, *, last: int, seats: int) -> None:
        super().__init__(data)
        for name, highest in {"at": last, "step": last, "seat": seats - 1}.items():
            self.fields[name] = forms.IntegerField(min_value=0, max_value=highest, required=False)

    def clean_line(self) -> tuple[Move, ...]:
        try:
            return tuple(map(parse_move, self.cleaned_data["line"].split()))
        except RulesError as error:
            raise forms.ValidationError(error.worded(gettext)) from error


class JoinedInput(forms.TextInput):
    """Reads one value, as an address has, or several, as ticked boxes send."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return " ".join(data.getlist(name))


class BoardForm(RulesForm):
    """A round as a person saw it. Valid data has `start`, which is their view of the deal."""

    players = seats_field()
    teams = teams_field()
    tiles = forms.CharField(max_length=MOST_CHARACTERS, required=False, widget=JoinedInput)
    first = pick(
        _("Who led?"),
        lambda: [(ME, _("You")), *((seat, player_name(seat)) for seat in range(1, MOST_SEATS))],
        initial=ME,
        help_text=_("You are player 1. The others are numbered in playing order."),
    )
    moves = forms.CharField(
        label=_("The moves so far"),
        help_text=_(
            "For example: 2-3 L5-2 draw R4-6 draw:1-5 pass. L is the ▲ end, where the first tile’s"
            " lower half is, and R is the ■ end. The half that touches comes first. Only your own"
            " draws name their tile."
        ),
        max_length=MOST_CHARACTERS,
        required=False,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "off", "spellcheck": "false"}),
    )
    at = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)

    def clean_moves(self) -> str:
        return strip_invisible(self.cleaned_data["moves"])

    def clean_tiles(self) -> list[Tile]:
        try:
            tiles = list(map(parse_tile, words_of(strip_invisible(self.cleaned_data["tiles"]))))
        except RulesError as error:
            raise forms.ValidationError(error.worded(gettext)) from error
        if twice := [tile for tile in tiles if tiles.count(tile) > 1]:
            raise forms.ValidationError(gettext("%(key)s is given twice.") % {"key": twice[0]})
        return tiles

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        given["rules"] = rules = self.take_rules(given)
        self._check_hand(rules, given["tiles"])
        leader = given["first"] or ME
        if leader >= rules.players:
            raise forms.ValidationError({"first": gettext("That player is not at the table.")})
        given["start"] = dealt_view(rules, given["tiles"], leader)
        if not is_possible(given["start"]):
            message = gettext(
                "With your hand, that player cannot have led. The highest double earns the lead"
                " or, if nobody has a double, the heaviest tile."
            )
            raise forms.ValidationError({"first": message})
        return given

    @staticmethod
    def _check_hand(rules: Rules, tiles: list[Tile]) -> None:
        if strangers := set(tiles).difference(rules.set.tiles):
            values = {"tiles": len(rules.set.tiles), "tile": min(strangers)}
            message = gettext("A set of %(tiles)d tiles has no %(tile)s.") % values
            raise forms.ValidationError({"tiles": message})
        if len(tiles) != rules.hand_size:
            message = ngettext(
                "You have chosen %(count)d tile, but these rules deal %(size)d.",
                "You have chosen %(count)d tiles, but these rules deal %(size)d.",
                len(tiles),
            )
            values = {"count": len(tiles), "size": rules.hand_size}
            raise forms.ValidationError({"tiles": message % values})

    @property
    def has_other_rules(self) -> bool:
        """Whether the rules start unfolded: they are not the usual ones, or they are at fault."""
        return self.is_bound and self.cleaned_data.get("rules") != Rules()

    @property
    def chosen_tiles(self) -> set[str]:
        """The tiles that were given, each written both ways round, even if the form is invalid."""
        words = words_of((self["tiles"].value() or "")[:MOST_CHARACTERS])
        return {*words, *(word[::-1] for word in words)}


def board_query(start: SeatView, moves: str, **more: object) -> str:
    """The query string with which the analysis board shows a round."""
    rules = start.rules
    seating = {"players": rules.players} | ({"teams": "on"} if rules.teams else {})
    typed = {"tiles": " ".join(map(str, start.dealt)), "first": start.leader, "moves": moves}
    return f"{rules_query(rules)[1:]}&{urlencode(seating | typed | more, safe=':')}"
