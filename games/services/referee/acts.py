"""What the referee does at a table. Like a player's, its commit fails safely if it loses a race."""

from contextlib import suppress
from datetime import datetime
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.bots import BOTS, Level, greedy
from games.models import Author, Seat, Table
from games.refusals import StaleError
from games.rules import Move, SeatView
from games.services.analysis.thinking import INSTANT_LEVELS
from games.services.play.alarms import alarms
from games.services.play.commits import reschedule
from games.services.play.forfeits import STAND_IN, abandon, abort_for_no_show
from games.services.play.memory import remember, take_remembered
from games.services.play.notifying import dismiss_notifications, notify_seat
from games.services.play.schedule import DueTask, Task, missed_last_turn, schedule_for
from games.services.play.turns import deal_round, make_move
from games.services.seating.departures import expire
from notifications.kinds import Kind

PENALTIES = {Task.TIMEOUT, Task.FORFEIT, Task.NO_SHOW, Task.EXPIRE}

_rng = SystemRandom()


class BotTurn(NamedTuple):
    """A bot's turn that needs a search, which must run in a worker, off the database thread."""

    code: str
    version: int
    level: Level
    view: SeatView
    seed: int
    waits: bool
    """True in a rated game, which waits for this level's move and never lets a stand-in play."""


def act_on(*, code: str, clocks_ran_until: datetime | None) -> BotTurn | None:
    """Do the task that is due at a table, or set the table's alarm if nothing is due yet.

    A bot's move that needs a search is not played here. It is returned for the caller to compute.
    A penalty that fell due after `clocks_ran_until` is left for a later heartbeat to find.
    """
    table, due = _remembered_and_due(code)
    if table is None:
        if (table := Table.objects.filter(code=code).first()) is None:
            return None
        due = schedule_for(table).due
    if due is not None and due.at <= timezone.now():
        if due.task in PENALTIES and (clocks_ran_until is None or due.at > clocks_ran_until):
            return None
        if due.task == Task.BOT_MOVE and due.seat and due.seat.bot not in INSTANT_LEVELS:
            view = SeatView.of(table.game, due.seat.number)
            if len(view.legal_moves) > 1:
                level, seed = Level(due.seat.bot), _rng.getrandbits(128)
                return BotTurn(code, table.version, level, view, seed, bool(table.pool))
        try:
            _carry_out(table, due)
        except StaleError:
            alarms.set(code, timezone.now())
        return None
    stored = table.due_at
    reschedule(table)
    if table.due_at != stored:
        # The stored time is out of date, as after a change to `MATADOR_PACE`.
        as_read = Table.objects.filter(pk=table.pk, version=table.version)
        as_read.update(due_at=table.due_at, deadline=table.deadline)
    alarms.set(code, table.due_at)
    remember(table)
    return None


def play_bot_move(turn: BotTurn, move: Move | None) -> None:
    """Play the move that a worker computed for a bot, unless the table has changed since.

    If `move` is None, a stand-in moves instead or, if `turn.waits`, the turn is left to be retried.
    """
    if move is None and turn.waits:
        return
    table = Table.objects.get(code=turn.code)
    if table.version != turn.version:
        alarms.set(table.code, table.due_at)
        return
    with suppress(StaleError):
        author = Author.SEAT if move else Author.STAND_IN
        make_move(table, move or greedy(turn.view, _rng), author)


def _remembered_and_due(code: str) -> tuple[Table, DueTask] | tuple[None, None]:
    """Return the cached table and the task now due, or (None, None) if the table must be read.

    The cache is used only for bots' moves, forced moves and deals with no countdown. Other tasks
    have deadlines, which downtime may have moved without changing the table's version.
    """
    if (remembered := take_remembered(code)) is None:
        return None, None
    table = remembered.table
    due = remembered.due or schedule_for(table).due
    if due is None or due.at > timezone.now():
        return None, None
    is_untimed_deal = due.task == Task.DEAL and table.deadline is None
    is_unaffected = is_untimed_deal or due.task in {Task.BOT_MOVE, Task.FORCED_MOVE}
    return (table, due) if is_unaffected else (None, None)


def _carry_out(table: Table, due: DueTask) -> None:
    match due.task, due.seat:
        case Task.DEAL, _:
            deal_round(table)
        case Task.BOT_MOVE, Seat() as seat:
            author = Author.STAND_IN if seat.forfeited_at else Author.SEAT
            make_move(table, _choose(table, seat, Level(seat.bot)), author)
        case Task.FORCED_MOVE, _:
            make_move(table, table.game.round.legal_moves[0], Author.FORCED)
        case Task.REMIND, Seat() as seat:
            _remind(table, seat)
        case Task.TIMEOUT, Seat() as seat:
            _time_out(table, seat)
        case Task.FINISH_TURN, Seat() as seat:
            make_move(table, _choose(table, seat, STAND_IN), Author.STAND_IN)
        case Task.FORFEIT, Seat() as seat:
            _forfeit(table, seat)
        case Task.NO_SHOW, late:
            unconfirmed = [seat for seat in table.people if not seat.confirmed]
            abort_for_no_show(table, [late] if late else unconfirmed)
        case Task.EXPIRE, _:
            expire(table)


@transaction.atomic
def _remind(table: Table, seat: Seat) -> None:
    """Send a slow turn's only reminder. It keeps the version, so an open page can still move."""
    as_read = Table.objects.filter(
        pk=table.pk, version=table.version, reminded_at_length=table.reminded_at_length
    )
    if as_read.update(reminded_at_length=len(table.moves), due_at=F("deadline")):
        kind = Kind.LAST_REMINDER if missed_last_turn(table, seat) else Kind.REMINDER
        notify_seat(table, seat, kind, deadline=table.deadline and table.deadline.isoformat())


@transaction.atomic
def _time_out(table: Table, seat: Seat) -> None:
    if not table.time_control.is_slow:
        seat.away_since = seat.away_since or timezone.now()
    make_move(table, _choose(table, seat, STAND_IN), Author.STAND_IN, seat)
    if table.time_control.is_slow and table.is_live:
        notify_seat(table, seat, Kind.TIMED_OUT)


@transaction.atomic
def _forfeit(table: Table, seat: Seat) -> None:
    seat.ran_out_of_time = table.time_control.is_timed or table.is_solo
    abandon(table, seat)
    if table.time_control.is_slow and table.is_live:
        dismiss_notifications(table, [seat], [Kind.TIMED_OUT])
        notify_seat(table, seat, Kind.FORFEITED)


def _choose(table: Table, seat: Seat, level: Level) -> Move:
    view = SeatView.of(table.game, seat.number)
    return BOTS[level](view, _rng) if len(view.legal_moves) > 1 else view.legal_moves[0]
