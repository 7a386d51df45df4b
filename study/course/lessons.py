"""The lessons in their order, and which lesson teaches each kind of reason."""

from django.urls import reverse

from games.bots import ReasonKind
from games.hooks import LessonLink
from study.course.habit_lessons import HABIT_LESSONS
from study.course.habits import Habit
from study.course.parts import Lesson
from study.course.rules_lesson import RULES_LESSON
from study.models import Grade

LESSONS = {lesson.slug: lesson for lesson in (RULES_LESSON, *HABIT_LESSONS)}


_HABITS = {
    Habit.COUNTING: (
        *(ReasonKind.FEW_FIT, ReasonKind.FEWER_FIT, ReasonKind.LACKED, ReasonKind.MANY_DRAWS),
        *(ReasonKind.THEIR_PIPS, ReasonKind.CLOSE),
    ),
    Habit.WEIGHT: (ReasonKind.SHEDS, ReasonKind.HEAVIER, ReasonKind.OWN_PIPS),
    Habit.MATADORS: (ReasonKind.KEEPS_MATADOR,),
    Habit.BLOCKING: (ReasonKind.BLOCKS, ReasonKind.AVOIDS_BLOCK),
    Habit.FOLLOW_UP: (ReasonKind.KEEPS_A_PLAY, ReasonKind.MORE_FIT, ReasonKind.HELPS_PARTNER),
    Habit.ENDGAME: (ReasonKind.SOLVED,),
}
_LESSON_ON = {kind: LESSONS[habit] for habit, kinds in _HABITS.items() for kind in kinds}


def lesson_on(kind: ReasonKind, is_lead: bool) -> Lesson:
    if kind is ReasonKind.ONLY:
        return RULES_LESSON
    is_about_the_lead = is_lead and kind is not ReasonKind.KEEPS_MATADOR
    return LESSONS[Habit.LEAD] if is_about_the_lead else _LESSON_ON[kind]


def lesson_for(mistake: Grade) -> Lesson | None:
    """The lesson that a mistake calls for, if the mistake has a reason."""
    reason = mistake.analysis[mistake.played].reason
    return lesson_on(reason.kind, mistake.move_number == 0) if reason else None


def link_for(kind: ReasonKind, is_lead: bool) -> LessonLink:
    lesson = lesson_on(kind, is_lead)
    return LessonLink(lesson.title, reverse("lesson", args=[lesson.slug]))


def lesson_after(lesson: Lesson) -> Lesson | None:
    later = list(LESSONS.values())[list(LESSONS).index(lesson.slug) + 1 :]
    return later[0] if later else None
