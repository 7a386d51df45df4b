"""What the referee must do next at a table, and when. It follows from the table alone."""

from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.conf import settings

from games.models import Seat, Status, Table
from games.policy import timing
from games.policy.elo import Pool
from games.rules import DRAW, PASS, SeatView

NO_CHOICE = ((DRAW,), (PASS,))


class Task(Enum):
    BOT_MOVE = auto()
    FORCED_MOVE = auto()
    TIMEOUT = auto()
    DEAL = auto()
    FORFEIT = auto()
    NO_SHOW = auto()
    EXPIRE = auto()


class Entry(NamedTuple):
    """One thing that the referee is to do at a table, and when."""

    task: Task
    at: datetime
    seat: Seat | None = None


class Schedule(NamedTuple):
    due: Entry | None
    deadline: datetime | None
    """The countdown that players see, which must never hint at a hand."""


def schedule_for(table: Table) -> Schedule:
    if not table.is_live:
        return Schedule(None, None)
    if table.status == Status.WAITING:
        entries, deadline = _before_the_deal(table)
    elif table.game.round.ended:
        entries, deadline = _between_rounds(table)
    else:
        entries, deadline = _during_a_turn(table)
    entries += _forfeits(table)
    entries.append(Entry(Task.EXPIRE, table.idle_since + timing.IDLE_LIMIT))
    return Schedule(min(entries, key=lambda entry: entry.at), deadline)


def _before_the_deal(table: Table) -> tuple[list[Entry], datetime | None]:
    terms = table.terms
    if terms.lapses_after:
        return [Entry(Task.EXPIRE, table.idle_since + terms.lapses_after)], None
    if not terms.confirm_within:
        return [], None
    deadline = table.idle_since + terms.confirm_within
    return [Entry(Task.NO_SHOW, deadline)], deadline


def _between_rounds(table: Table) -> tuple[list[Entry], datetime | None]:
    present = [seat for seat in table.people if seat.away_since is None]
    all_continued = all(seat.continued_round == len(table.game.rounds) for seat in present)
    if settings.MATADOR_PACE == 0 or (present and all_continued):
        return [Entry(Task.DEAL, table.idle_since)], None
    if len(table.people) == 1:
        return [], None
    deadline = _after_pause(table, timing.SUMMARY_PAUSE)
    return [Entry(Task.DEAL, deadline)], deadline


def _during_a_turn(table: Table) -> tuple[list[Entry], datetime | None]:
    game = table.game
    seat = table.occupants[game.round.turn]
    is_dead = game.round.train.is_dead
    if seat.bot:
        pause = timing.DEAD_TRAIN_PAUSE if is_dead else timing.BOT_PAUSE
        return [Entry(Task.BOT_MOVE, _after_pause(table, pause), seat)], None

    allowed = table.time_control.turn(is_away=seat.away_since is not None)
    entries, deadline = [], table.idle_since + allowed if allowed else None
    if game.round.legal_moves in NO_CHOICE and SeatView.of(game, seat.number).plays_itself:
        pause = timing.DEAD_TRAIN_PAUSE if is_dead else timing.FORCED_PAUSE
        entries.append(Entry(Task.FORCED_MOVE, _after_pause(table, pause), seat))
    elif deadline:
        entries.append(Entry(Task.TIMEOUT if seat.has_moved else Task.NO_SHOW, deadline, seat))
    return entries, deadline


def _forfeits(table: Table) -> list[Entry]:
    entries = []
    for seat in table.people:
        if seat.away_since is not None:
            limit = seat.away_since + timing.AWAY_LIMIT
            if table.pool or _nobody_waits(table, since=limit):
                entries.append(Entry(Task.FORFEIT, limit, seat))
        if table.pool == Pool.SOLO and table.moves:
            task = Task.FORFEIT if seat.has_moved else Task.NO_SHOW
            entries.append(Entry(task, table.idle_since + timing.SOLO_IDLE_LIMIT, seat))
    return entries


def _nobody_waits(table: Table, *, since: datetime) -> bool:
    choices = [seat.stopped_waiting_at for seat in table.people if seat.away_since is None]
    return bool(choices) and all(chosen is not None and chosen >= since for chosen in choices)


def _after_pause(table: Table, pause: timedelta) -> datetime:
    pace: float = settings.MATADOR_PACE
    return table.idle_since + pause * pace
