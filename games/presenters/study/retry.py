"""A graded decision, offered again from the seat that faced it."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games.bots.review import Shortfall
from games.models import Grade
from games.presenters import words
from games.presenters.regions import PLAY_REGIONS, Regions, notice, render_region, render_regions
from games.presenters.table.scene import Scene
from games.rules import Opening, Placement, Turn, parse_move
from games.selectors.past import PastGame


@dataclass(frozen=True)
class Retry:
    game: PastGame
    number: int
    """The position."""
    answer: str

    @cached_property
    def grade(self) -> Grade:
        return self.game.grades[self.number]

    @property
    def shortfall(self) -> Shortfall | None:
        return self.grade.shortfalls.get(self.answer)

    @property
    def is_done(self) -> bool:
        """Whether the answer will do: any will that the review would not have called a mistake."""
        return self.shortfall is not None and not self.shortfall.is_mistake

    @cached_property
    def scene(self) -> Scene:
        view = self.game.view(self.number, self.grade.seat)
        if self.is_done:
            move, view = parse_move(self.answer), replace(view, legal_moves=())
            if isinstance(move, Opening | Placement):
                hand = tuple(tile for tile in view.hand if tile != move.tile)
                history = (*view.history, Turn(self.grade.seat, move))
                view = replace(view, train=view.train.after(move), hand=hand, history=history)
        return Scene(view, self.game.seats)

    @property
    def played(self) -> str:
        train = self.game.view(self.number, None).train
        return words.move_name(train, parse_move(self.grade.played))

    @property
    def gain(self) -> float:
        return self.grade.loss.points - (self.shortfall.points if self.shortfall else 0)

    def regions(self) -> Regions:
        context = {"scene": self.scene, "exercise": self, "code": self.game.facts.code}
        regions = render_regions(PLAY_REGIONS, context)
        regions["coach"] = render_region("replay/coach.html", context)
        if not self.answer or self.is_done:
            return regions
        if self.shortfall is None:
            return regions | notice(_("That is not a legal move here."))
        line = _("That is %(points).1f points short of the best move. Try another.")
        return regions | notice(line % {"points": self.shortfall.points})
