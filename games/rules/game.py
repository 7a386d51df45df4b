"""A run of rounds, played to the target or the round limit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from games.rules.errors import IllegalMoveError, gettext_noop
from games.rules.moves import Move
from games.rules.options import Rules
from games.rules.round import Round, RoundResult
from games.rules.scoring import winner_of
from games.rules.tiles import Tile


@dataclass(frozen=True)
class Game:
    rules: Rules
    rounds: tuple[Round, ...] = ()

    @property
    def round(self) -> Round:
        """The current round, which is the latest one dealt."""
        return self.rounds[-1]

    @cached_property
    def scores(self) -> tuple[int, ...]:
        points = (result.points for result in self.results)
        return tuple(map(sum, zip((0,) * self.rules.sides, *points, strict=True)))

    @cached_property
    def results(self) -> tuple[RoundResult, ...]:
        return tuple(round_.result for round_ in self.rounds if round_.result)

    @property
    def winner(self) -> int | None:
        return winner_of(self.rules, self.scores, rounds=len(self.results))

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
        return Game(self.rules, (*self.rounds, Round.deal(self.rules, deck)))

    def positions(self, number: int) -> "list[Game]":
        """The game at the deal of round `number`, and after each of that round's moves."""
        round_ = self.rounds[number - 1]
        dealt = Game(self.rules, self.rounds[: number - 1]).dealt(round_.deck)
        return list(accumulate((turn.move for turn in round_.history), Game.after, initial=dealt))

    def after(self, move: Move) -> "Game":
        if not self.rounds:
            raise IllegalMoveError(gettext_noop("The tiles have not been dealt yet."))
        game = Game(self.rules, (*self.rounds[:-1], self.round.after(move)))
        if not game.round.ended:
            # Reuse the cached totals: adding the rounds up again costs as much as the move itself.
            vars(game).update(results=self.results, scores=self.scores)
        return game
