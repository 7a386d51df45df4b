"""Master's advice, for someone who is only practising."""

from asgiref.sync import async_to_sync
from django.utils.translation import gettext as _

from games.bots import Level
from games.models import Table
from games.rules import Move, SeatView
from games.selectors.state import TableState
from games.services.errors import RefusedError
from games.services.storage import playing_seat
from games.services.thinking import think


def hint(*, code: str, player_id: int | None) -> tuple[SeatView, Move]:
    table = Table.objects.get(code=code)
    view = SeatView.of(table.game, playing_seat(table, player_id).number)
    if not TableState.of(table).facts.allows_hints:
        raise RefusedError(_("Hints are for unrated games against bots alone."))
    if not view.legal_moves:
        raise RefusedError(_("It is not your turn."))
    # Seeded, so that asking again gets the same advice.
    move = async_to_sync(think)(Level.MASTER, view, code=code, seed=0)
    if move is None:
        raise RefusedError(_("The bots are busy. Ask again in a moment."))
    return view, move
