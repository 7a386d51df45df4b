"""A score pad: the pips left after each round, and what the rules make of them."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.refusals import RefusedError
from clubs.refusals import Refusal
from games.rules import ALL_TILES, Rules
from games.rules.scoring import points_for, winner_of

ALL_PIPS = sum(tile.pips for tile in ALL_TILES)
MOST_ROUNDS = 200


class Pad(NamedTuple):
    names: Sequence[str]
    """One for each side."""
    rules: Rules
    rounds: Sequence[Sequence[int]]

    @property
    def points(self) -> list[tuple[int, ...]]:
        return [points_for(pips) for pips in self.rounds]

    @property
    def totals(self) -> list[int]:
        return [sum(points[side] for points in self.points) for side in range(len(self.names))]

    @property
    def winner(self) -> str | None:
        side = winner_of(self.rules, self.totals, rounds=len(self.rounds))
        return None if side is None else self.names[side]

    @property
    def sheet(self) -> list[list[tuple[int, int]]]:
        """Each round's points and pips, by side."""
        return [list(zip(*row, strict=True)) for row in zip(self.points, self.rounds, strict=True)]

    def after(self, pips: Sequence[int] | None, *, seen: int) -> "Pad":
        """The pad with one more round, or with None one fewer, by someone who saw so many.

        The same round from two phones, or sent twice, is written once.
        """
        if pips is not None and list(self.rounds[seen:]) == [list(pips)]:
            return self
        if seen != len(self.rounds):
            raise RefusedError(Refusal.PAD_CHANGED)
        if pips is None:
            return self._replace(rounds=self.rounds[:-1])
        if self.winner is not None or len(self.rounds) >= MOST_ROUNDS:
            raise RefusedError(Refusal.PAD_FULL)
        if sum(pips) > ALL_PIPS:
            raise RefusedError(Refusal.TOO_MANY_PIPS, limit=ALL_PIPS)
        return self._replace(rounds=[*self.rounds, list(pips)])
