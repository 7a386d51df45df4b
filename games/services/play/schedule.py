"""What the referee must do next at a table, and when. It is computed from the table alone."""

from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from django.conf import settings

from games.bots.search import real_choices
from games.models import Author, Seat, Status, Table
from games.policy import timing
from games.rules import DRAW, PASS, Round, SeatView

NO_CHOICE = ((DRAW,), (PASS,))


def plays_itself(view: SeatView, *, auto_play: bool) -> bool:
    """Whether a move is automatic: it is forced or, with `auto_play`, it is the only choice."""
    return view.plays_itself or (auto_play and len(real_choices(view)) == 1)


class Task(Enum):
    BOT_MOVE = auto()
    FORCED_MOVE = auto()
    REMIND = auto()
    TIMEOUT = auto()
    FINISH_TURN = auto()
    DEAL = auto()
    FORFEIT = auto()
    NO_SHOW = auto()
    EXPIRE = auto()


class DueTask(NamedTuple):
    """One thing that the referee is to do at a table, and when."""

    task: Task
    at: datetime
    seat: Seat | None = None


class Schedule(NamedTuple):
    due: DueTask | None
    deadline: datetime | None
    """The countdown that players see, which must never hint at a hand."""
    awaited: int | None = None


def schedule_for(table: Table) -> Schedule:
    if not table.is_live:
        return Schedule(None, None)
    is_slow, is_waiting = table.time_control.is_slow, table.status == Status.WAITING
    idle_limit = timing.SLOW_WAITING_LIMIT if is_slow else timing.IDLE_LIMIT
    expiry = DueTask(Task.EXPIRE, table.idle_since + idle_limit)
    if table.is_paused:
        return Schedule(expiry, None)
    if is_slow and not is_waiting:
        return _in_a_slow_game(table)
    if is_waiting:
        entries, deadline = _before_the_deal(table)
    elif (round_ := table.game.round).ended:
        entries, deadline = _between_rounds(table)
    else:
        entries, deadline = _during_a_turn(table, round_)
    entries += [*_forfeits(table), expiry]
    return Schedule(min(entries, key=attrgetter("at")), deadline)


def _in_a_slow_game(table: Table) -> Schedule:
    """A slow game's schedule: no delays, and nobody is away. Two timeouts in a row forfeit."""
    game, since = table.game, table.idle_since
    if game.round.ended:
        return Schedule(DueTask(Task.DEAL, since), None)
    seat, allowed = table.occupants[game.round.turn], timedelta(seconds=table.clock)
    if seat.bot:
        return Schedule(DueTask(Task.BOT_MOVE, since, seat), None)
    deadline = since + allowed
    if _is_automatic(table, seat):
        # A player who pressed Draw is still awaited, and so is not told of the same turn again.
        awaited = seat.number if table.awaited == seat.number else None
        return Schedule(DueTask(Task.FORCED_MOVE, since, seat), deadline, awaited)
    if _stand_in_began_the_turn(table, seat):
        return Schedule(DueTask(Task.FINISH_TURN, since, seat), deadline)
    if table.reminded_at_length != len(table.moves):
        due = DueTask(Task.REMIND, deadline - allowed * timing.REMINDER_SHARE_LEFT, seat)
    elif missed_last_turn(table, seat):
        due = DueTask(Task.FORFEIT, deadline, seat)
    else:
        due = DueTask(Task.TIMEOUT, deadline, seat)
    return Schedule(due, deadline, seat.number)


def missed_last_turn(table: Table, seat: Seat) -> bool:
    return table.transcript.choosers(seat.number)[-1:] == [Author.STAND_IN]


def _stand_in_began_the_turn(table: Table, seat: Seat) -> bool:
    """Whether the seat's time ran out in this turn, which the stand-in's draw did not end."""
    history, authors = table.game.round.history, table.transcript.authors(len(table.game.rounds))
    draws = takewhile(lambda turn: turn == (seat.number, DRAW), reversed(history))
    return Author.STAND_IN in authors[len(history) - len(list(draws)) :]


def _is_automatic(table: Table, seat: Seat) -> bool:
    auto_play = seat.player is not None and seat.player.auto_play
    round_ = table.game.round
    is_in_question = auto_play or round_.legal_moves in NO_CHOICE or not round_.history
    return is_in_question and plays_itself(
        SeatView.of(table.game, seat.number), auto_play=auto_play
    )


def is_forced_with_no_pause(table: Table) -> bool:
    """Whether the next move is a forced draw or pass that nobody waits to see.

    Under `free_draw`, others must not learn which draws were forced. In a slow game the turn must
    still pass to each seat, since that is what notifies its player.
    """
    round_ = table.game.round
    if round_.legal_moves not in NO_CHOICE or table.rules.free_draw or table.time_control.is_slow:
        return False
    return _has_no_pauses(table) and not table.occupants[round_.turn].bot


def _before_the_deal(table: Table) -> tuple[list[DueTask], datetime | None]:
    terms = table.terms
    if terms.lapses:
        return [DueTask(Task.EXPIRE, table.idle_since + table.time_control.offer_lasts)], None
    if not terms.confirm_within:
        return [], None
    deadline = table.idle_since + terms.confirm_within
    return [DueTask(Task.NO_SHOW, deadline)], deadline


def _between_rounds(table: Table) -> tuple[list[DueTask], datetime | None]:
    readers = [seat for seat in table.people if not seat.is_bot_account]
    present = [seat for seat in readers if seat.away_since is None]
    all_continued = all(seat.continued_round == len(table.game.rounds) for seat in present)
    if settings.MATADOR_PACE == 0 or not readers or (present and all_continued):
        return [DueTask(Task.DEAL, table.idle_since)], None
    if len(table.people) == 1 or table.terms.is_one_device:
        return [], None
    deadline = _after_pause(table, timing.SUMMARY_PAUSE)
    return [DueTask(Task.DEAL, deadline)], deadline


def _during_a_turn(table: Table, round_: Round) -> tuple[list[DueTask], datetime | None]:
    seat = table.occupants[round_.turn]
    if seat.bot:
        pause = _pause_before_move(table, round_, usual=timing.BOT_PAUSE)
        return [DueTask(Task.BOT_MOVE, _after_pause(table, pause), seat)], None

    allowed = table.time_control.turn(is_away=seat.away_since is not None)
    has_come = seat.has_moved or seat.away_since is not None
    if table.terms.is_arranged and not has_come:
        # An open page confirms its seat automatically, so only a move proves the player is there.
        allowed = table.terms.confirm_within
    entries, deadline = [], table.idle_since + allowed if allowed else None
    if _is_automatic(table, seat):
        pause = _pause_before_move(table, round_, usual=timing.FORCED_PAUSE)
        entries.append(DueTask(Task.FORCED_MOVE, _after_pause(table, pause), seat))
    elif deadline:
        entries.append(DueTask(Task.TIMEOUT if has_come else Task.NO_SHOW, deadline, seat))
    return entries, deadline


def _pause_before_move(table: Table, round_: Round, *, usual: timedelta) -> timedelta:
    if round_.train.is_dead:
        drawn = sum(1 for _ in takewhile(lambda turn: turn.move == DRAW, reversed(round_.history)))
        draws = max(drawn + len(round_.boneyard) - table.rules.reserve, 1)
        return min(timing.DEAD_TRAIN_PAUSE, timing.DEAD_TRAIN_DRAWS / draws)
    if round_.history[-1:] != ((round_.turn, DRAW),):
        return usual
    # The last move's microseconds serve as a random number that every process agrees on.
    shortest, longest = timing.DRAW_ON_PAUSES
    return shortest + (longest - shortest) * (table.idle_since.microsecond % 100 / 100)


def _forfeits(table: Table) -> list[DueTask]:
    entries = []
    for seat in table.people:
        if seat.away_since is not None:
            limit = seat.away_since + timing.AWAY_LIMIT
            if table.pool or _nobody_waits(table, since=limit):
                entries.append(DueTask(Task.FORFEIT, limit, seat))
        if table.is_solo and table.moves:
            task = Task.FORFEIT if seat.has_moved else Task.NO_SHOW
            entries.append(DueTask(task, table.idle_since + timing.SOLO_IDLE_LIMIT, seat))
    return entries


def _nobody_waits(table: Table, *, since: datetime) -> bool:
    choices = [seat.stopped_waiting_at for seat in table.people if seat.away_since is None]
    return bool(choices) and all(chosen is not None and chosen >= since for chosen in choices)


def _has_no_pauses(table: Table) -> bool:
    return settings.MATADOR_PACE == 0 or all(seat.is_bot_account for seat in table.people)


def _after_pause(table: Table, pause: timedelta) -> datetime:
    if _has_no_pauses(table):
        return table.idle_since
    pace: float = settings.MATADOR_PACE
    person, *others = table.people
    if not others and person.player and person.player.fast_pace:
        pace *= timing.FAST_PACE
    return table.idle_since + pause * pace
