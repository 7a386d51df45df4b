"""What a lesson is made of."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from django.utils.functional import Promise

from games.rules import ALL_TILES, Game, Move, Rules, SeatView, parse_move, parse_tile

Words = Promise | str


class Step(NamedTuple):
    """A position of a duel in which the learner, who is the seat to act, has one move to find."""

    title: Words
    task: Words
    moral: Words
    top_of_deck: str
    moves: str
    is_drill: bool = False
    """A drill shows the lesson's figures only after a wrong answer."""

    def game(self) -> Game:
        top = [parse_tile(word) for word in self.top_of_deck.split()]
        deck = top + [tile for tile in ALL_TILES if tile not in top]
        dealt = Game(Rules()).dealt(deck)
        return reduce(Game.after, map(parse_move, self.moves.split()), dealt)


class Lesson(NamedTuple):
    slug: str
    title: Words
    about: Words
    steps: tuple[Step, ...]
    mistake: Words = ""
    """What a player does who needs this lesson."""
    worth: float | None = None
    """The points a round that the lesson's habit was measured to be worth."""
    figure: Callable[[SeatView, Move], str] | None = None
    """Says what the habit counts for one move. In a lesson without it, any legal move is right."""
