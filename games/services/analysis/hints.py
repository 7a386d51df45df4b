"""Hints: the move that the Master bot would play. Only for unrated games against bots."""

from asgiref.sync import async_to_sync

from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Table
from games.refusals import Refusal
from games.rules import Move, SeatView
from games.selectors.facts import TableFacts
from games.services.analysis.thinking import think
from games.services.play.commits import playing_seat


def hint(*, code: str, player_id: int | None) -> tuple[SeatView, Move]:
    table = Table.objects.get(code=code)
    view = SeatView.of(table.game, playing_seat(table, player_id).number)
    if not TableFacts.of(table).allows_hints:
        raise RefusedError(Refusal.NO_HINTS)
    if not view.legal_moves:
        raise RefusedError(Refusal.NOT_YOUR_TURN)
    # Seeded, so that asking again gets the same advice.
    move = async_to_sync(think)(Level.MASTER, view, code=code, seed=0)
    if move is None:
        raise RefusedError(Refusal.BOTS_BUSY)
    return view, move
