"""The form for a game on one device: the people's names, and the table's options."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models.users import NAME_LENGTH
from accounts.spelling import tidy
from accounts.words.text import LONGEST_TEXT_TO_CLEAN, PlainField, plain
from games.forms.fields import pick
from games.forms.new_table import NewTableForm
from games.rules import DUEL_SEATS, MOST_SEATS, Book, TileSet
from games.rules.options import QUICK_ROUNDS, TEAM_SEATS

# A list's bullet or number, and the invisible marks that pasting can put before a name.
_LIST_MARK = re.compile(r"^[\ufeff\u200b]*(?:[-*•]\s+|\d[.)]\s+)?")
_SEPARATOR = re.compile("[,;]")


class OneDeviceForm(NewTableForm):
    """The people take the first seats, in the order of their names, and any bots take the rest."""

    names = PlainField(
        label=_("Who is playing?"),
        help_text=_("Type each name on its own line. You will play in this order."),
        max_length=LONGEST_TEXT_TO_CLEAN,
        required=False,
        widget=forms.Textarea({"rows": 4, "autocapitalize": "words", "autofocus": True}),
    )
    bots = pick(
        _("Add bots"), [(n, n or _("None")) for n in range(MOST_SEATS - DUEL_SEATS + 1)], initial=0
    )

    def __init__(self, data: Any, *, initial: dict[str, Any]) -> None:
        super().__init__(data, initial={"round_limit": QUICK_ROUNDS} | initial)

    def clean_names(self) -> list[str]:
        lines = self.cleaned_data["names"].split("\n")
        names = [name for line in lines if (name := plain(_LIST_MARK.sub("", tidy(line))))]
        names = [name.rstrip(",; ") or name for name in names]
        if len(names) < DUEL_SEATS or any(map(_SEPARATOR.search, names)):
            raise forms.ValidationError(_("Type two or more names, each on its own line."))
        seen = set()
        for name in names:
            if len(name) > NAME_LENGTH:
                line = _("A name can have %(limit)d letters at most.")
                raise forms.ValidationError(line, params={"limit": NAME_LENGTH})
            if name.casefold() in seen:
                line = _("“%(name)s” is there twice. Add an initial to one of them.")
                raise forms.ValidationError(line, params={"name": name})
            seen.add(name.casefold())
        return names

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        given = self.cleaned_data
        names = given.pop("names")
        seats = len(names) + (given["bots"] or 0)
        self._check_seats(seats)
        given |= {"players": seats, "clock": 0}
        return super().clean() | {"names": names}

    def _check_seats(self, seats: int) -> None:
        given = self.cleaned_data
        tile_set = given["set"] or (given["book"] or Book.STANDARD).rules().set
        if seats > MOST_SEATS:
            line = _("That makes %(seats)d players, and a table seats eight at most.")
        elif seats > TEAM_SEATS and tile_set == TileSet.DOUBLE_SIX:
            line = _("That makes %(seats)d players. For more than four, choose Double-nine.")
        elif given["teams"] and seats != TEAM_SEATS:
            line = _("That makes %(seats)d players, and teams need four.")
        elif given["players"] not in {None, seats}:
            line = _("The names and the bots make %(seats)d players, which is not the number sent.")
        else:
            return
        raise forms.ValidationError(line, params={"seats": seats})
