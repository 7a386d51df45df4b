"""Reading a game that is over, position by position. Every hand may be shown."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate

from games.bots import accuracy
from games.models import Table, Transcript
from games.rules import Game, RoundResult, SeatView, Turn
from games.selectors import SeatFacts, TableFacts
from study.models import Grade, Review


@dataclass(frozen=True)
class PastGame:
    """A game that is over. Its positions are numbered from 0, straight through all its rounds."""

    facts: TableFacts
    review: Review | None
    _transcript: Transcript

    @classmethod
    def of(cls, table: Table) -> "PastGame":
        if not table.can_be_replayed:
            raise Table.DoesNotExist
        review = Review.objects.filter(table=table).first()
        return cls(TableFacts.of(table), review, table.transcript)

    @cached_property
    def seats(self) -> tuple[SeatFacts, ...]:
        """The seats with their away, forfeit and auto-play flags cleared, to suit any position."""
        return tuple(
            seat._replace(away_since=None, forfeited=False, auto_play=False)
            for seat in self.facts.seats
        )

    @cached_property
    def starts(self) -> list[int]:
        """The first position of each round, followed by the total number of positions."""
        rounds = self._transcript.game.rounds
        return list(accumulate((len(round_.history) + 1 for round_ in rounds), initial=0))

    @property
    def last(self) -> int:
        return self.starts[-1] - 1

    @cached_property
    def grades(self) -> dict[int, Grade]:
        """The grades, by the position in which the decision was made."""
        grades = self.review.grades if self.review else []
        return {self.starts[grade.round_number - 1] + grade.move_number: grade for grade in grades}

    def mistakes(self, seat: int | None = None) -> list[int]:
        """The positions of one seat's mistakes, or of everyone's, with the costliest first."""
        found = [
            (-grade.loss.points, position)
            for position, grade in self.grades.items()
            if grade.loss.is_mistake and seat in {None, grade.seat}
        ]
        return [position for _, position in sorted(found)]

    def accuracy(self, seat: int) -> int | None:
        losses = [grade.loss.points for grade in self.grades.values() if grade.seat == seat]
        return round(accuracy(losses, self.facts.rules.set)) if losses else None

    def result_of(self, round_number: int) -> RoundResult | None:
        return self._transcript.game.rounds[round_number - 1].result

    @cached_property
    def _positions(self) -> Callable[[int], list[Game]]:
        # The cache saves 29% of the CPU for a review's page.
        return cache(self._transcript.positions)

    def view(self, position: int, seat: int | None) -> SeatView:
        number = bisect_right(self.starts, position)
        return SeatView.of(self._positions(number)[position - self.starts[number - 1]], seat)

    def is_stand_in_move(self, position: int) -> bool:
        """Whether a stand-in chose the move that is made from this position."""
        number = bisect_right(self.starts, position)
        return position - self.starts[number - 1] in self._transcript.stand_in_moves(number)

    def next_turn(self, position: int) -> Turn | None:
        is_last_of_round = position + 1 in self.starts
        return None if is_last_of_round else self.view(position + 1, None).history[-1]
