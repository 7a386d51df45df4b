"""Hints: the analysis of a player's own turn. Only for unrated games against bots."""

from typing import NamedTuple

from accounts.refusals import RefusedError
from games.bots import Analysis, analyse
from games.models import Table
from games.refusals import Refusal
from games.rules import SeatView
from games.selectors.facts import TableFacts
from games.services.analysis.thinking import ask
from games.services.play.commits import playing_seat


class Hint(NamedTuple):
    facts: TableFacts
    view: SeatView
    analysis: Analysis


def hint(*, code: str, player_id: int | None) -> Hint:
    table = Table.objects.get(code=code)
    view = SeatView.of(table.game, playing_seat(table, player_id).number)
    if not (facts := TableFacts.of(table)).allows_hints:
        raise RefusedError(Refusal.NO_HINTS)
    if not view.legal_moves:
        raise RefusedError(Refusal.NOT_YOUR_TURN)
    return Hint(facts, view, ask(analyse, view))
