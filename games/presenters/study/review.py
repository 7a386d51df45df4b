"""A review's summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from games.bots.positions import margins
from games.bots.review import accuracy
from games.models import Grade
from games.presenters import words
from games.presenters.chart import Chart, chart
from games.rules import SeatView, parse_move
from games.selectors.past import PastGame

COSTLIEST = 3


class Performance(NamedTuple):
    name: str
    accuracy: int | None
    decisions: int
    mistakes: int
    lost: int


class Mistake(NamedTuple):
    position: int
    grade: Grade
    name: str
    played: str


class Split(NamedTuple):
    """One side's lead over the others, as the part that the play made and the rest."""

    name: str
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
            points = [loss.points for loss in losses]
            mistakes = sum(loss.is_mistake for loss in losses)
            score = round(accuracy(points)) if points else None
            rows.append(Performance(seat.name, score, len(losses), mistakes, round(sum(points))))
        return rows

    @property
    def totals(self) -> list[tuple[str, int]]:
        return list(zip(self.side_names, self.final.scores, strict=True))

    @property
    def scores(self) -> Chart:
        return chart(
            *(
                list(accumulate((result.points[side] for result in self.final.results), initial=0))
                for side in range(self.final.rules.sides)
            )
        )

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The mistakes, with the viewer's own first, and within that the costliest."""
        found = [(at, grade) for at, grade in self.game.grades.items() if grade.loss.is_mistake]
        found.sort(key=lambda pair: (pair[1].seat != self.own_seat, -pair[1].loss.points))
        return [self._mistake(at, grade) for at, grade in found]

    @property
    def costliest(self) -> list[Mistake]:
        return self.mistakes[:COSTLIEST]

    @property
    def other_mistakes(self) -> list[Mistake]:
        return self.mistakes[COSTLIEST:]

    @property
    def split(self) -> Split:
        """The lead of the viewer's side, or else of the winner's."""
        rules = self.final.rules
        side = (
            self.game.facts.winner or 0 if self.own_seat is None else rules.side_of(self.own_seat)
        )
        lost = [0.0] * rules.sides
        for grade in self.game.grades.values():
            lost[rules.side_of(grade.seat)] += grade.loss.points

        def over_others(values: Sequence[float]) -> int:
            return round(float(margins(np.array(values), side)))

        lead, play = over_others(self.final.scores), -over_others(lost)
        return Split(self.side_names[side], lead, play, lead - play)

    def _mistake(self, position: int, grade: Grade) -> Mistake:
        train = self.game.view(position, None).train
        played = words.move_name(train, parse_move(grade.played))
        return Mistake(position, grade, self.game.seats[grade.seat].name, played)
