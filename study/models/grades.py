from typing import Any, NamedTuple

from games.bots import Analysis, Rated, Reason, ReasonKind, Shortfall, best_first


class Grade(NamedTuple):
    """One graded decision: the move played, and the analysis of every legal move."""

    round_number: int
    move_number: int
    seat: int
    played: str
    analysis: Analysis

    @property
    def loss(self) -> Shortfall:
        return self.analysis[self.played].loss

    @property
    def best(self) -> str:
        return self.played if not self.loss.points else next(iter(self.analysis))

    @property
    def row(self) -> list[Any]:
        """The grade as it is stored."""
        return [*self[:-1], {move: [*loss, *rest] for move, (loss, *rest) in self.analysis.items()}]

    @classmethod
    def from_row(cls, row: list[Any]) -> "Grade":
        round_number, move_number, seat, played, stored = row
        rated = {move: _rated(*values) for move, values in stored.items()}
        return cls(round_number, move_number, seat, played, best_first(rated))


def _rated(
    lost: float, lost_error: float, points: float | None = None, error: float = 0, why: Any = None
) -> Rated:
    reason = Reason(ReasonKind(why[0]), *why[1:]) if why else None
    return Rated(Shortfall(lost, lost_error), points, error, reason)


class Graded:
    """A model that holds a game's grades. They come a round at a time, so a restart loses little.

    It is not an abstract model, because Django's plugin for mypy fails on a second one of those.
    """

    rounds: Any
    rounds_done: Any
    rows: Any
    chances: Any
    """For each round, position and side: the chance of winning the game, in per cent."""

    def stand_in_moves(self, number: int) -> frozenset[int]:
        """The indexes of the moves in a round that a stand-in chose. They are not graded."""
        return frozenset()

    @property
    def is_done(self) -> bool:
        return bool(self.rounds_done == self.rounds)

    @property
    def has_only_losses(self) -> bool:
        """Whether some rounds were graded by a version that gave no reasons and no chances."""
        return bool(len(self.chances) < self.rounds_done)

    @property
    def grades(self) -> list[Grade]:
        return list(map(Grade.from_row, self.rows))
