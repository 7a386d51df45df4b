"""A step of a lesson, before or after the learner's answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.bots import Analysis, Level, real_choices
from games.presenters import (
    PLAY_REGIONS,
    Explained,
    Regions,
    Scene,
    ShownMove,
    notice,
    render_region,
    render_regions,
)
from games.rules import Game, Move, SeatView
from games.selectors import SeatFacts
from study.course.lessons import lesson_after
from study.course.parts import Lesson, Step


class Link(NamedTuple):
    label: str
    address: str


@dataclass
class Exercise:
    lesson: Lesson
    number: int
    answer: Move | None = None
    """A legal move that the learner made."""
    analysis: Analysis | None = None
    """What the answer is judged by, in a lesson on a habit."""
    refusal: str = ""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    @cached_property
    def game(self) -> Game:
        return self.step.game()

    @cached_property
    def view(self) -> SeatView:
        return SeatView.to_act(self.game)

    @cached_property
    def seats(self) -> tuple[SeatFacts, ...]:
        own = self.game.round.turn
        you, coach = SeatFacts(own, _("You")), SeatFacts(1 - own, _("Coach"), bot=Level.BEGINNER)
        return (coach, you) if own else (you, coach)

    @property
    def answered(self) -> Explained | None:
        if not (self.answer and self.analysis):
            return None
        names = [seat.name for seat in self.seats]
        return Explained(self.view, self.answer, self.analysis[str(self.answer)], names)

    @property
    def is_done(self) -> bool:
        return self.answered.rated.loss.is_good if self.answered else self.answer is not None

    @property
    def figures(self) -> list[tuple[ShownMove, str]]:
        """Each choice with what the lesson's habit counts, unless a drill is still to be tried."""
        figure, view = self.lesson.figure, self.view
        if figure is None or self.is_done or (self.step.is_drill and not self.answer):
            return []
        return [(ShownMove(view, move), figure(view, move)) for move in real_choices(view)]

    @property
    def onward(self) -> Link:
        if self.number < len(self.lesson.steps):
            return Link(_("Next"), f"?step={self.number + 1}")
        if following := lesson_after(self.lesson):
            return Link(_("Next lesson"), reverse("lesson", args=[following.slug]))
        return Link(_("All lessons"), reverse("learn"))

    @cached_property
    def scene(self) -> Scene:
        game = self.game.after(self.answer) if self.answer and self.is_done else self.game
        return Scene(SeatView.of(game, self.view.seat), self.seats)

    def regions(self) -> Regions:
        context = {"exercise": self, "scene": self.scene}
        regions = render_regions(PLAY_REGIONS, context)
        tracker = render_regions(["tracker"], context)["tracker"]
        regions["coach"] = render_region("study/lesson_coach.html", context | {"tracker": tracker})
        if self.answered and not self.is_done:
            return regions | notice(_("That is not the best move. Try another."))
        return regions | notice(self.refusal) if self.refusal else regions
