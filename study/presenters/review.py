"""A review's summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from games.bots import margins
from games.presenters import Chart, line_chart, words
from games.rules import SeatView
from study.past import PastGame
from study.presenters.decision import Decision, costliest_decisions


class Performance(NamedTuple):
    name: str
    accuracy: int | None
    decisions: int
    mistakes: int
    lost: int


class LeadBreakdown(NamedTuple):
    """A side's lead over the others, split into the part due to play and the rest (the deal)."""

    name: str
    score: int
    others: int
    """The average score of the other sides."""
    lead: int
    play: int
    deal: int


@dataclass(frozen=True)
class ReviewSummary:
    game: PastGame
    own_seat: int | None

    @cached_property
    def final(self) -> SeatView:
        return self.game.view(self.game.last, None)

    @cached_property
    def side_names(self) -> list[str]:
        rules, names = self.final.rules, [seat.name for seat in self.game.seats]
        return [words.side_name(rules, side, names) for side in range(rules.sides)]

    @property
    def performances(self) -> list[Performance]:
        rows = []
        for seat in self.game.seats:
            losses = [
                grade.loss for grade in self.game.grades.values() if grade.seat == seat.number
            ]
            score, mistakes = self.game.accuracy(seat.number), len(self.game.mistakes(seat.number))
            lost = round(sum(loss.points for loss in losses))
            rows.append(Performance(seat.name, score, len(losses), mistakes, lost))
        return rows

    @property
    def totals(self) -> list[tuple[str, int]]:
        return list(zip(self.side_names, self.final.scores, strict=True))

    @property
    def scores(self) -> Chart:
        return line_chart(
            *(
                list(accumulate((result.points[side] for result in self.final.results), initial=0))
                for side in range(self.final.rules.sides)
            )
        )

    @property
    def costliest(self) -> list[Decision]:
        """The costliest mistakes: the viewer's own if they played, and otherwise anyone's."""
        return costliest_decisions(self.game, self.own_seat)

    @property
    def other_mistakes(self) -> list[Decision]:
        shown = [decision.position for decision in self.costliest]
        return [Decision(self.game, at) for at in self.game.mistakes() if at not in shown]

    @property
    def split(self) -> LeadBreakdown:
        """The lead of the viewer's side, or else of the winner's. Only ended rounds count."""
        rules = self.final.rules
        side = (
            self.game.facts.winner or 0 if self.own_seat is None else rules.side_of(self.own_seat)
        )
        lost = [0.0] * rules.sides
        for grade in self.game.grades.values():
            if grade.round_number <= len(self.final.results):
                lost[rules.side_of(grade.seat)] += grade.loss.points

        def over_others(values: Sequence[float]) -> int:
            return round(float(margins(np.array(values), side)))

        lead, play = over_others(self.final.scores), -over_others(lost)
        own = self.final.scores[side]
        return LeadBreakdown(self.side_names[side], own, own - lead, lead, play, lead - play)
