"""A reviewed game as a whole: its graph, its mistakes, and each player's accuracy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from games.bots import margins
from games.presenters import words
from games.rules import SeatView
from study.past import PastGame
from study.presenters.decision import COSTLIEST, Decision


class Performance(NamedTuple):
    name: str
    accuracy: int | None
    decisions: int
    mistakes: int
    lost: int


class Graph(NamedTuple):
    """Each side's chance of winning, as bands that lie on each other. An x is a position."""

    width: int
    edges: list[str]
    """The upper edge of each side's band, where the top of the graph is 0 and the bottom is 100."""
    mistakes: list[tuple[int, int]]
    deals: list[int]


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
        rules = self.final.rules
        return [words.side_name(rules, side, self.game.names) for side in range(rules.sides)]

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
    def graph(self) -> Graph | None:
        if self.game.review.has_only_losses:
            return None
        chances, rules = np.array([*chain(*self.game.review.chances)]), self.final.rules
        tops = np.maximum(100 - chances.cumsum(axis=1), 0).T.tolist()
        # A mistake is marked on its side's upper edge. The top band has only its lower edge.
        marks = [
            (at, tops[min(rules.side_of(self.game.grades[at].seat), rules.sides - 2)][at])
            for at in self.game.mistakes()
        ]
        edges = [" ".join(f"{x},{y}" for x, y in enumerate(top)) for top in tops[:-1]]
        edges.append(f"0,0 {self.game.last},0")
        return Graph(max(self.game.last, 1), edges, marks, self.game.starts[1:-1])

    @property
    def costliest(self) -> list[Decision]:
        """The costliest mistakes: the viewer's own if they played, and otherwise anyone's."""
        return [Decision(self.game, at) for at in self.game.mistakes(self.own_seat)[:COSTLIEST]]

    @property
    def other_mistakes(self) -> list[Decision]:
        shown = [decision.position for decision in self.costliest]
        return [Decision(self.game, at) for at in self.game.mistakes() if at not in shown]

    @property
    def split(self) -> LeadBreakdown:
        """The lead of the viewer's side, or else of the top scorer. Only ended rounds count."""
        rules = self.final.rules
        leader = self.final.scores.index(max(self.final.scores))
        side = leader if self.own_seat is None else rules.side_of(self.own_seat)
        lost = [0.0] * rules.sides
        for grade in self.game.grades.values():
            if grade.round_number <= len(self.final.results):
                lost[rules.side_of(grade.seat)] += grade.loss.points

        def over_others(values: Sequence[float]) -> int:
            return round(float(margins(np.array(values), side)))

        lead, play = over_others(self.final.scores), -over_others(lost)
        own = self.final.scores[side]
        return LeadBreakdown(self.side_names[side], own, own - lead, lead, play, lead - play)
