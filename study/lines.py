"""Lines: playing on from a position of a past game, against the Grandmaster bot.

A line lives only in the page's address. A worker imports this module, so it must not need Django.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from games.bots import Level, choose_move
from games.rules import Game, Move, SeatView


@dataclass(frozen=True)
class Line:
    """The moves made since `start`, by the seat that was to act there and by the bots."""

    start: Game
    moves: tuple[Move, ...] = ()

    @property
    def seat(self) -> int:
        return self.start.round.turn

    @cached_property
    def games(self) -> list[Game]:
        """The game before the first move, and after each. Raises IllegalMoveError."""
        return list(accumulate(self.moves, Game.after, initial=self.start))

    @property
    def game(self) -> Game:
        return self.games[-1]

    def undone(self) -> "Line":
        """The line without the player's last choice, and without what followed that choice."""
        choices = [n for n, game in enumerate(self.games[:-1]) if _waits_for(self.seat, game)]
        return Line(self.start, self.moves[: max(choices, default=0)])

    def with_moves(self, moves: Sequence[Move]) -> "Line":
        return Line(self.start, (*self.moves, *moves))


def replies(game: Game, seat: int) -> list[Move]:
    """The bots' moves and the forced ones, until `seat` has a move to choose or the round ends."""
    moves = []
    while not (game.round.ended or _waits_for(seat, game)):
        moves.append(choose_move(Level.GRANDMASTER, SeatView.to_act(game), seed=0))
        game = game.after(moves[-1])
    return moves


def _waits_for(seat: int, game: Game) -> bool:
    return game.round.turn == seat and not SeatView.of(game, seat).plays_itself
