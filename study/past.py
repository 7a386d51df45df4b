"""Reading a game that is over, position by position. Every hand may be shown."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from django.urls import reverse
from django.utils.translation import gettext as _

from games.bots import accuracy
from games.models import Table
from games.rules import Game, SeatView, Turn
from games.selectors import SeatFacts, TableFacts
from study.models import Grade, Review, Upload


@dataclass(frozen=True)
class PastGame:
    """A table's game or an uploaded record. Positions count from 0, through all the rounds."""

    review: Review | Upload
    """The game's grades so far. A table that nobody has asked about has an unsaved review."""
    seats: tuple[SeatFacts, ...]
    facts: TableFacts | None
    """None for an uploaded record."""
    address: str
    retry_address: str

    @classmethod
    def of(cls, table: Table) -> "PastGame":
        if not table.can_be_replayed:
            raise Table.DoesNotExist
        review = Review.objects.filter(table=table).first() or Review(rounds=len(table.game.rounds))
        review.table, facts = table, TableFacts.of(table)
        # With these flags cleared, the seats suit any position.
        seats = (s._replace(away_since=None, forfeited=False, auto_play=False) for s in facts.seats)
        addresses = (reverse(name, args=[table.code]) for name in ("review", "retry"))
        return cls(review, tuple(seats), facts, *addresses)

    @classmethod
    def uploaded(cls, upload: Upload) -> "PastGame":
        record = upload.record
        names = record.names or [player_name(n) for n in range(record.rules.players)]
        seats = tuple(SeatFacts(n, "", given_name=name) for n, name in enumerate(names))
        retry = reverse("upload_retry", args=[upload.code])
        return cls(upload, seats, None, upload.get_absolute_url(), retry)

    @property
    def game(self) -> Game:
        return self.review.game

    @property
    def is_asked_for(self) -> bool:
        """Whether the review is stored, which it is from the moment that someone asks for it."""
        return not self.review._state.adding

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @cached_property
    def starts(self) -> list[int]:
        """The first position of each round, followed by the total number of positions."""
        return list(accumulate((len(round_.history) + 1 for round_ in self.game.rounds), initial=0))

    @property
    def last(self) -> int:
        return self.starts[-1] - 1

    @cached_property
    def grades(self) -> dict[int, Grade]:
        """The grades, by the position in which the decision was made."""
        grades = self.review.grades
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
        return round(accuracy(losses, self.game.rules.set)) if losses else None

    def at(self, position: int) -> Game:
        number = bisect_right(self.starts, position)
        return self.game.positions(number)[position - self.starts[number - 1]]

    def view(self, position: int, seat: int | None) -> SeatView:
        return SeatView.of(self.at(position), seat)

    def is_stand_in_move(self, position: int) -> bool:
        """Whether a stand-in chose the move that is made from this position."""
        number = bisect_right(self.starts, position)
        return position - self.starts[number - 1] in self.review.stand_in_moves(number)

    def next_turn(self, position: int) -> Turn | None:
        is_last_of_round = position + 1 in self.starts
        return None if is_last_of_round else self.at(position + 1).round.history[-1]


def player_name(seat: int) -> str:
    """What to call a seat whose player's name is not known."""
    return _("Player %(number)d") % {"number": seat + 1}
