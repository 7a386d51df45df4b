"""A score pad: the pips that each side has left after each round, and the resulting scores."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.refusals import RefusedError
from clubs.refusals import Refusal
from games.rules import Rules, Scoring, points_for, winner_of

Pips = Sequence[int | None]
"""The pips that each side has left. Where going out wins, None marks the side that went out."""
MOST_ROUNDS = 200


class Pad(NamedTuple):
    names: Sequence[str]
    """The name of each side."""
    rules: Rules
    rounds: Sequence[Pips]
    head_starts: Sequence[int] = ()

    @property
    def points(self) -> list[tuple[int, ...]]:
        return [
            points_for([held or 0 for held in pips], self.rules.scoring, out=_side_out(pips))
            for pips in self.rounds
        ]

    @property
    def totals(self) -> list[int]:
        starts = self.head_starts or [0] * len(self.names)
        return [sum(column) for column in zip(starts, *self.points, strict=True)]

    @property
    def winner(self) -> str | None:
        side = winner_of(self.rules, self.totals, rounds=len(self.rounds))
        return None if side is None else self.names[side]

    @property
    def sheet(self) -> list[list[tuple[int, int | None]]]:
        """Each round's points and pips, by side."""
        return [list(zip(*row, strict=True)) for row in zip(self.points, self.rounds, strict=True)]

    @property
    def score_text(self) -> str:
        return "\N{EN DASH}".join(map(str, self.totals))

    def with_round(self, pips: Pips, *, seen: int) -> "Pad":
        """The pad with a round added. `seen` is how many rounds were on the writer's screen.

        The same round from two phones, or sent twice, is written once.
        """
        if list(self.rounds[seen:]) == [list(pips)]:
            return self
        self._check(seen, pips)
        if self.winner is not None or len(self.rounds) >= MOST_ROUNDS:
            raise RefusedError(Refusal.PAD_FULL)
        return self._replace(rounds=[*self.rounds, list(pips)])

    def without_last_round(self, *, seen: int) -> "Pad":
        self._check(seen)
        return self._replace(rounds=self.rounds[:-1])

    def corrected(self, number: int, pips: Pips, *, seen: int) -> "Pad":
        """The pad with the pips of round `number` replaced. Rounds are counted from 1."""
        self._check(seen, pips)
        if number > len(self.rounds):
            raise RefusedError(Refusal.PAD_CHANGED)
        rounds = [*self.rounds[: number - 1], list(pips), *self.rounds[number:]]
        for played in range(number, len(rounds)):
            if self._replace(rounds=rounds[:played]).winner is not None:
                raise RefusedError(Refusal.ENDS_SOONER, number=played)
        return self._replace(rounds=rounds)

    def _check(self, seen: int, pips: Pips = ()) -> None:
        if seen != len(self.rounds):
            raise RefusedError(Refusal.PAD_CHANGED)
        if sum(held or 0 for held in pips) > self.rules.set.pips:
            raise RefusedError(Refusal.TOO_MANY_PIPS, limit=self.rules.set.pips)
        is_unclear = (pips.count(None) or pips.count(0)) > 1
        if is_unclear and self.rules.scoring == Scoring.OUT_WINS:
            raise RefusedError(Refusal.WHO_WENT_OUT)


def _side_out(pips: Pips) -> int | None:
    """The side that is marked as out, or else the side with no pips.

    A side with no pips cannot be blocked, because the double blank is a matador.
    """
    return next((pips.index(mark) for mark in (None, 0) if mark in pips), None)
