"""Retrying a decision from a reviewed game, from the seat of the player who made it."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games.bots import Shortfall
from games.presenters import PLAY_REGIONS, Regions, Scene, notice, render_region, render_regions
from games.rules import Opening, Placement, Turn, parse_move
from study.presenters.decision import Decision, ShownMove, verdict


@dataclass(frozen=True)
class Retry:
    decision: Decision
    answer: str
    is_own: bool

    @property
    def number(self) -> int:
        return self.decision.position

    @property
    def shortfall(self) -> Shortfall | None:
        return self.decision.grade.shortfalls.get(self.answer)

    @property
    def is_done(self) -> bool:
        return self.shortfall is not None and self.shortfall.is_good

    @property
    def verdict(self) -> str:
        return verdict(self.shortfall) if self.shortfall else ""

    @property
    def found(self) -> ShownMove:
        return self.decision.shown(self.answer)

    @property
    def reason(self) -> str:
        """Why the original move was a mistake. It is given only if the answer is the best move."""
        grade = self.decision.grade
        return self.decision.reason if grade.loss.is_mistake and self.answer == grade.best else ""

    @cached_property
    def scene(self) -> Scene:
        view = self.decision.view
        if self.is_done:
            move, view = parse_move(self.answer), replace(view, legal_moves=())
            if isinstance(move, Opening | Placement):
                hand = tuple(tile for tile in view.hand if tile != move.tile)
                history = (*view.history, Turn(self.decision.grade.seat, move))
                view = replace(view, train=view.train.after(move), hand=hand, history=history)
        return Scene(view, self.decision.game.seats, is_own=self.is_own)

    def regions(self) -> Regions:
        context = {"scene": self.scene, "exercise": self, "code": self.decision.game.facts.code}
        regions = render_regions(PLAY_REGIONS, context)
        regions["coach"] = render_region(
            "study/retry_coach.html", context | {"decision": self.decision}
        )
        if not self.answer or self.is_done:
            return regions
        if self.shortfall is None:
            return regions | notice(_("That is not a legal move here."))
        return regions | notice(_("%(verdict)s Try another.") % {"verdict": self.verdict})
