"""A graded decision, for lists of mistakes and for a retry."""

from dataclasses import dataclass
from functools import cached_property

from games.presenters import Explained
from games.rules import SeatView, parse_move
from study.models import Grade
from study.past import PastGame

COSTLIEST = 3


@dataclass(frozen=True)
class Decision:
    game: PastGame
    position: int

    @property
    def grade(self) -> Grade:
        return self.game.grades[self.position]

    @cached_property
    def view(self) -> SeatView:
        return self.game.view(self.position, self.grade.seat)

    @property
    def name(self) -> str:
        return self.game.names[self.grade.seat]

    @property
    def played(self) -> Explained:
        return self.explained(self.grade.played)

    @property
    def better(self) -> Explained:
        return self.explained(self.grade.best)

    def explained(self, move: str) -> Explained:
        return Explained(self.view, parse_move(move), self.grade.analysis[move], self.game.names)

    @property
    def address(self) -> str:
        return f"{self.game.address}?at={self.position}&seat={self.grade.seat}"

    @property
    def retry_address(self) -> str:
        return f"{self.game.retry_address}?step={self.position}"
