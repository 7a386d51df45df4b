"""What a lesson counts for one move, in words, to show beside that move."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presenters import MINUS
from games.rules import Move, SeatView
from study.course import habits
from study.course.habits import DECIDING, Habit, Play


def figure(habit: Habit, view: SeatView, move: Move) -> str:
    """What the habit counts, and the move's tally by all the lessons so far."""
    if not isinstance(move, Play):
        return ""
    points = habits.points_by_move(view)[move]
    if habit is Habit.LEAD:
        return _lead(view, move)
    if habit is Habit.ENDGAME:
        return _("Pips gained: %(points)s") % {"points": _signed(points[habit])}
    so_far = frozenset(list(Habit)[: list(Habit).index(habit) + 1]) - DECIDING
    _deciding, tally = habits.rank(points, so_far)
    counted = _counted(habit, view, move)
    return _("%(counted)s · Tally %(tally)s") % {"counted": counted, "tally": _signed(tally)}


def _counted(habit: Habit, view: SeatView, move: Play) -> str:
    answers, blank_ends = len(habits.answers(view, move)), habits.blank_ends(view, move)
    blanks = _signed(habits.BLANK_POINTS * habits.blank_balance(view, move))
    return {
        Habit.COUNTING: ngettext("%(count)d answer", "%(count)d answers", answers)
        % {"count": answers},
        Habit.WEIGHT: _pips(move),
        Habit.MATADORS: _("A matador") if habits.spends_matador(view, move) else _pips(move),
        Habit.BLANKS: _("Blanks %(points)s") % {"points": blanks},
        Habit.BLOCKING: ngettext("%(count)d blank end", "%(count)d blank ends", blank_ends)
        % {"count": blank_ends},
        Habit.FOLLOW_UP: _("A follow-up")
        if habits.has_follow_up(view, move)
        else _("No follow-up"),
    }[habit]


def _lead(view: SeatView, move: Play) -> str:
    if habits.spends_matador(view, move):
        return _("A matador")
    return _("A double") if move.tile.is_double else _pips(move)


def _pips(move: Play) -> str:
    return ngettext("%(count)d pip", "%(count)d pips", move.tile.pips) % {"count": move.tile.pips}


def _signed(points: int) -> str:
    return f"{points:+d}".replace("-", MINUS) if points else "0"
