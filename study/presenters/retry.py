"""Retrying a decision from a reviewed game, from the seat of the player who made it."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games.presenters import (
    PLAY_REGIONS,
    Explained,
    Regions,
    Scene,
    notice,
    render_region,
    render_regions,
)
from games.rules import Opening, Placement, Turn, parse_move
from study.presenters.decision import Decision


@dataclass(frozen=True)
class Retry:
    decision: Decision
    answer: str
    is_own: bool

    @property
    def number(self) -> int:
        return self.decision.position

    @cached_property
    def answered(self) -> Explained | None:
        is_legal = self.answer in self.decision.grade.analysis
        return self.decision.explained(self.answer) if is_legal else None

    @property
    def is_done(self) -> bool:
        return self.answered is not None and self.answered.rated.loss.is_good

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
        context = {"scene": self.scene, "exercise": self}
        regions = render_regions(PLAY_REGIONS, context)
        regions["coach"] = render_region(
            "study/retry_coach.html", context | {"decision": self.decision}
        )
        if not self.answer or self.is_done:
            return regions
        if self.answered is None:
            return regions | notice(_("That is not a legal move here."))
        return regions | notice(_("%(verdict)s Try another.") % {"verdict": self.answered.verdict})
