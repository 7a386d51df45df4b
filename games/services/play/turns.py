"""Playing: moves, and the step from one round to the next."""

from django.utils import timezone

from accounts.refusals import RefusedError
from games.models import Author, Seat, Table
from games.policy.timing import STALLED
from games.refusals import Refusal, StaleError, refused_by_rules
from games.rules import Move, RulesError, parse_move
from games.services.play.attendance import check_is_free
from games.services.play.commits import CHANGING_FIELDS, MOVE_FIELDS, commit, locked, playing_seat
from games.services.play.forfeits import end_at_target
from games.services.play.memory import take_remembered


def play_move(*, code: str, player_id: int | None, move: str, version: int) -> None:
    """Play a player's move, given in notation. `version` is the table's version that they saw."""
    remembered = take_remembered(code)
    if remembered and remembered.table.version == version:
        table = remembered.table
    else:
        table = Table.objects.get(code=code)
    seat = playing_seat(table, player_id)
    if version != table.version:
        raise StaleError
    if table.is_paused:
        raise RefusedError(Refusal.GAME_PAUSED)
    round_ = table.game.round
    if not round_.ended and round_.turn != seat.number:
        raise RefusedError(Refusal.NOT_YOUR_TURN)

    changed = [seat] if seat.away_since or not seat.has_moved else []
    seat.has_moved, seat.away_since = True, None
    try:
        make_move(table, parse_move(move), Author.SEAT, *changed)
    except RulesError as error:
        raise refused_by_rules(error) from error


def make_move(table: Table, move: Move, author: Author, *changed: Seat) -> None:
    """Commit a move for the seat whose turn it is. `author` records who chose the move."""
    table.transcript = transcript = table.transcript.with_move(move, author)
    if transcript.game.winner is None:
        _commit_step(table, *changed)
    else:
        end_at_target(table)


def deal_round(table: Table, *changed: Seat) -> None:
    """Deal the next round. For the first round, call `seating.dealing.deal_game` instead."""
    is_first, table.transcript = not table.moves, table.transcript.with_new_round()
    _commit_step(table, *changed, affects_lobby=is_first)


def _commit_step(table: Table, *changed: Seat, affects_lobby: bool = False) -> None:
    """Commit a move or a deal. Refresh the lobby if `affects_lobby` or the game had stalled."""
    now = timezone.now()
    affects_lobby, table.idle_since = affects_lobby or now - table.idle_since >= STALLED, now
    commit(table, *changed, fields=CHANGING_FIELDS if affects_lobby else MOVE_FIELDS)


def leave_summary(*, code: str, player_id: int | None) -> None:
    """Press Continue on a round's summary. A second press, or one after the deal, does nothing."""
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        game = table.game
        if game.round.ended and seat.continued_round < len(game.rounds):
            if len(table.people) == 1:
                # The game waited for this player, who may have started another meanwhile.
                check_is_free(seat.player, table.time_control, but=table)
            seat.continued_round, seat.away_since = len(game.rounds), None
            commit(table, seat, fields=MOVE_FIELDS)
