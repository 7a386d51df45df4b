"""The lessons in their order, and which lesson teaches each kind of reason."""

from django.urls import reverse

from games.bots import ReasonKind
from games.hooks import LessonLink
from study.course.habit_lessons import HABIT_LESSONS
from study.course.parts import Lesson
from study.course.rules_lesson import RULES_LESSON
from study.models import Grade

LESSONS = {lesson.slug: lesson for lesson in (RULES_LESSON, *HABIT_LESSONS)}


def lesson_on(kind: ReasonKind, is_lead: bool) -> Lesson:
    return RULES_LESSON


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
