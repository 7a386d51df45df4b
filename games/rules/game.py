"""A run of rounds, played to the target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from games.rules.errors import IllegalMoveError, gettext_noop
from games.rules.moves import Move
from games.rules.options import Rules
from games.rules.round import Round
from games.rules.tiles import Tile


@dataclass(frozen=True)
class Game:
    rules: Rules
    rounds: tuple[Round, ...] = ()

    @property
    def round(self) -> Round:
        """The round dealt last."""
        return self.rounds[-1]

    @cached_property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(round_.points[side] for round_ in self.rounds) for side in range(self.rules.sides)
        )

    @property
    def winner(self) -> int | None:
        """Rule 10. One side scores in a round, so two cannot reach the target together."""
        best = max(self.scores)
        return self.scores.index(best) if best >= self.rules.target else None

    def check_can_deal(self) -> None:
        if self.winner is not None:
            raise IllegalMoveError(gettext_noop("The game is over, so no round can follow."))
        if self.rounds and not self.round.ended:
            raise IllegalMoveError(
                gettext_noop("Round %(number)d is unfinished, so no round can follow."),
                number=len(self.rounds),
            )

    def dealt(self, deck: Sequence[Tile]) -> "Game":
        """The game with its next round dealt from this deck."""
        self.check_can_deal()
        return replace(self, rounds=(*self.rounds, Round.deal(self.rules, deck)))

    def after(self, move: Move) -> "Game":
        if not self.rounds:
            raise IllegalMoveError(gettext_noop("The tiles have not been dealt yet."))
        return replace(self, rounds=(*self.rounds[:-1], self.round.after(move)))
