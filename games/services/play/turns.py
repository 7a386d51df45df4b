"""Playing: moves, and the step from one round to the next."""

from django.utils import timezone

from accounts.refusals import RefusedError
from games.models import Author, Seat, Table
from games.policy.timing import STALLED
from games.refusals import Refusal, StaleError, refused_by_rules
from games.rules import Move, RulesError, parse_move
from games.selectors.state import TableState
from games.services.play.attendance import check_is_free
from games.services.play.commits import (
    CHANGING_FIELDS,
    COVER_FIELDS,
    MOVE_FIELDS,
    commit,
    locked,
    playing_seat,
)
from games.services.play.forfeits import end_at_target
from games.services.play.memory import take_remembered
from games.services.play.schedule import is_forced_with_no_pause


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
    if table.uncovered is None and table.terms.is_one_device:
        # Any other answer could tell whether the covered hand holds a tile.
        raise RefusedError(Refusal.COVERED)
    if not round_.ended and round_.turn != seat.number:
        raise RefusedError(Refusal.NOT_YOUR_TURN)

    changed = [seat] if seat.away_since or not seat.has_moved else []
    seat.has_moved, seat.away_since = True, None
    try:
        make_move(table, parse_move(move), Author.SEAT, *changed)
    except RulesError as error:
        raise refused_by_rules(error) from error


def make_move(table: Table, move: Move, author: Author, *changed: Seat) -> None:
    """Commit a move for the seat whose turn it is. `author` records who chose the move.

    At a table with no pauses, the forced moves that follow are part of the same commit.
    """
    table.transcript = table.transcript.with_move(move, author)
    while table.uncovered is None and is_forced_with_no_pause(table):
        forced = table.game.round.legal_moves[0]
        table.transcript = table.transcript.with_move(forced, Author.FORCED)
    round_ = table.game.round
    covers = table.uncovered is not None and bool(round_.ended or round_.turn != table.uncovered)
    if covers:
        table.uncovered = None
    if table.game.winner is None:
        _commit_step(table, *changed, fields=COVER_FIELDS if covers else MOVE_FIELDS)
    else:
        end_at_target(table)


def deal_round(table: Table, *changed: Seat) -> None:
    """Deal the next round. For the first round, call `seating.dealing.deal_game` instead."""
    is_first, table.transcript = not table.moves, table.transcript.with_new_round()
    _commit_step(table, *changed, fields=CHANGING_FIELDS if is_first else MOVE_FIELDS)


def _commit_step(table: Table, *changed: Seat, fields: tuple[str, ...]) -> None:
    """Commit a move or a deal. A game that had stalled is stored whole, to refresh the lobby."""
    now = timezone.now()
    had_stalled, table.idle_since = now - table.idle_since >= STALLED, now
    commit(table, *changed, fields=CHANGING_FIELDS if had_stalled else fields)


def uncover(*, code: str, player_id: int | None, version: int | None = None) -> None:
    """On one device, show the hand of the person who must choose a move.

    `version` is the table's version on the cover. Without that check, a request that was delayed
    could show the next person's hand.
    """
    with locked(code) as table:
        playing_seat(table, player_id)
        if not table.terms.is_one_device:
            raise RefusedError(Refusal.NOTHING_COVERED)
        if table.uncovered is not None:
            return
        if version not in {None, table.version}:
            raise StaleError
        if not TableState.of(table).awaits_a_person:
            raise RefusedError(Refusal.NOTHING_COVERED)
        table.uncovered = table.game.round.turn
        commit(table, fields=COVER_FIELDS)


def leave_summary(*, code: str, player_id: int | None) -> None:
    """Press Continue on a round's summary. A second press, or one after the deal, does nothing."""
    with locked(code) as table:
        seat = playing_seat(table, player_id)
        game = table.game
        if game.round.ended and seat.continued_round < len(game.rounds):
            if len(table.people) == 1:
                # The game waited for this player, who may have started another meanwhile.
                check_is_free(seat.player, table.time_control, but=table)
            readers = table.people if table.terms.is_one_device else [seat]
            for reader in readers:
                reader.continued_round, reader.away_since = len(game.rounds), None
            commit(table, *readers, fields=MOVE_FIELDS)
