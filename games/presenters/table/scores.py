"""Round summaries and the score sheet, with the sums spelt out."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import ngettext

from accounts.words.language import gettext as _
from games.presenters.words import side_name
from games.rules import DUEL_SEATS, Ending, RoundResult, Rules, Scoring, Tile, TileSet
from games.rules.scoring import deductions, scorer_of, side_pips

MINUS = "\N{MINUS SIGN}"
TIMES = "\N{MULTIPLICATION SIGN}"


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
    reserve: tuple[Tile, ...]
    tile_set: TileSet
    ending: Ending
    scorer: int | None
    scored: int


def summary(rules: Rules, result: RoundResult, names: Sequence[str], you: int | None) -> Summary:
    if result.ended is not Ending.OUT:
        headline = _("Blocked: nobody can play.")
    elif (out := result.hands.index(())) == you:
        headline = _("You went out.")
    else:
        headline = _("%(name)s went out.") % {"name": names[out]}
    scorer = _scorer(rules, result)
    hands = [
        ShownHand(names[n], result.hands[n], result.pips[n], side == scorer, team_of(rules, n))
        for side in range(rules.sides)
        for n in rules.seats_of(side)
    ]
    verdict, sums = _verdict(rules, result, names, you), arithmetic(rules, result)
    shown = (headline, tuple(hands), verdict, sums, result.reserve, rules.set)
    return Summary(*shown, result.ended, scorer, max(result.points))


def _verdict(rules: Rules, result: RoundResult, names: Sequence[str], you: int | None) -> str:
    if (scorer := _scorer(rules, result)) is None:
        return _("A tie for the fewest pips, so nobody scores.")
    is_you, people = scorer == you and not rules.teams, len(rules.seats_of(scorer))
    if rules.scoring == Scoring.OUT_WINS and result.ended is Ending.OUT:
        own = _("You scored your opponents’ pips: %(points)d.")
        theirs = ngettext(
            "%(side)s scored their opponents’ pips: %(points)d.",
            "%(side)s scored their opponents’ pips: %(points)d.",
            people,
        )
    else:
        own = _("You had the fewest pips, and scored %(points)d.")
        theirs = ngettext(
            "%(side)s had the fewest pips, and scored %(points)d.",
            "%(side)s had the fewest pips, and scored %(points)d.",
            people,
        )
    values = {"side": side_name(rules, scorer, names), "points": result.points[scorer]}
    return (own if is_you else theirs) % values


def team_of(rules: Rules, seat: int) -> int | None:
    return rules.side_of(seat) if rules.teams else None


def arithmetic(rules: Rules, result: RoundResult) -> str:
    """A round's score as a sum. It is empty after a tie, and when there is nothing to add up."""
    if (scorer := _scorer(rules, result)) is None:
        return ""

    def term(side: int) -> str:
        pips = " + ".join(str(result.pips[seat]) for seat in rules.seats_of(side))
        return f"({pips})" if rules.teams else pips

    others = " + ".join(term(side) for side in range(rules.sides) if side != scorer)
    times = deductions(rules.sides, rules.scoring, is_out=result.ended is Ending.OUT)
    if not times:
        return f"{others} = {result.points[scorer]}" if rules.players > DUEL_SEATS else ""
    own = term(scorer) if times == 1 else f"{times} {TIMES} {term(scorer)}"
    return f"{others} {MINUS} {own} = {result.points[scorer]}"


def _scorer(rules: Rules, result: RoundResult) -> int | None:
    out = rules.side_of(result.hands.index(())) if result.ended is Ending.OUT else None
    return scorer_of(side_pips(rules, result.pips), rules.scoring, out=out)
