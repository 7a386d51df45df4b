"""Round summaries and the score sheet, with the sums spelt out."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.language import gettext as _
from games.presenters.words import side_name
from games.rules import Ending, RoundResult, Rules, Tile

MINUS = "\N{MINUS SIGN}"


class ShownHand(NamedTuple):
    name: str
    tiles: tuple[Tile, ...]
    pips: int
    scored: bool


class Summary(NamedTuple):
    headline: str
    hands: tuple[ShownHand, ...]
    verdict: str
    arithmetic: str


def summary(rules: Rules, result: RoundResult, names: Sequence[str]) -> Summary:
    if result.ended is Ending.OUT:
        headline = _("%(name)s went out.") % {"name": names[result.hands.index(())]}
    else:
        headline = _("Blocked: nobody can play.")
    if (scorer := _scorer(result)) is None:
        verdict = _("A tie for the fewest pips, so nobody scores.")
    else:
        verdict = _("%(side)s had the fewest pips, and scored") % {
            "side": side_name(rules, scorer, names)
        }
    seats = [seat for side in range(rules.sides) for seat in rules.seats_of(side)]
    hands = [
        ShownHand(names[seat], result.hands[seat], result.pips[seat], rules.side_of(seat) == scorer)
        for seat in seats
    ]
    return Summary(headline, tuple(hands), verdict, arithmetic(rules, result))


def arithmetic(rules: Rules, result: RoundResult) -> str:
    """Everyone else's pips, less the scorer's own. Empty after a tie."""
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
