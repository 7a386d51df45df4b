"""Round summaries and the score sheet, with the sums spelt out."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import ngettext

from accounts.words.language import gettext as _
from games.presenters.words import side_name
from games.rules import Ending, RoundResult, Rules, Tile

MINUS = "\N{MINUS SIGN}"


class ShownHand(NamedTuple):
    name: str
    tiles: tuple[Tile, ...]
    pips: int
    scored: bool
    team: int | None


class Summary(NamedTuple):
    headline: str
    hands: tuple[ShownHand, ...]
    verdict: str
    arithmetic: str


def summary(rules: Rules, result: RoundResult, names: Sequence[str], you: int | None) -> Summary:
    if result.ended is not Ending.OUT:
        headline = _("Blocked: nobody can play.")
    elif (out := result.hands.index(())) == you:
        headline = _("You went out.")
    else:
        headline = _("%(name)s went out.") % {"name": names[out]}
    if (scorer := _scorer(result)) is None:
        verdict = _("A tie for the fewest pips, so nobody scores.")
    else:
        line = (
            _("You had the fewest pips, and scored %(points)d.")
            if scorer == you and not rules.teams
            else ngettext(
                "%(side)s had the fewest pips, and scored %(points)d.",
                "%(side)s had the fewest pips, and scored %(points)d.",
                len(rules.seats_of(scorer)),
            )
        )
        verdict = line % {"side": side_name(rules, scorer, names), "points": result.points[scorer]}
    hands = [
        ShownHand(names[n], result.hands[n], result.pips[n], side == scorer, team_of(rules, n))
        for side in range(rules.sides)
        for n in rules.seats_of(side)
    ]
    return Summary(headline, tuple(hands), verdict, arithmetic(rules, result))


def team_of(rules: Rules, seat: int) -> int | None:
    return rules.side_of(seat) if rules.teams else None


def arithmetic(rules: Rules, result: RoundResult) -> str:
    """A round's score as a sum: the other sides' pips minus the scorer's. Empty after a tie."""
    if (scorer := _scorer(result)) is None:
        return ""

    def term(side: int) -> str:
        pips = " + ".join(str(result.pips[seat]) for seat in rules.seats_of(side))
        return f"({pips})" if rules.teams else pips

    others = " + ".join(term(side) for side in range(rules.sides) if side != scorer)
    return f"{others} {MINUS} {term(scorer)} = {result.points[scorer]}"


def _scorer(result: RoundResult) -> int | None:
    best = max(result.points)
    return result.points.index(best) if best else None
