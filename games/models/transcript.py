"""A game as it is stored: one secret, the salt, and the moves as text."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache

from games.rules import (
    Game,
    Move,
    Record,
    RecordedRound,
    Round,
    Rules,
    commitment_for,
    deck_for,
    parse_move,
    round_secret,
)

CACHED_POSITIONS = 8192


class Author(StrEnum):
    """Who chose a move. The value is the mark that follows the move in the text."""

    SEAT = ""
    FORCED = "*"
    STAND_IN = "!"


_MARKS = "".join(Author)


@dataclass(frozen=True, repr=False)
class Transcript:
    """Decides every tile, so it has no repr to end up in a log."""

    rules: Rules
    last_secret: str
    salt: str
    text: str
    """A line for each round dealt, each ending in a line break."""

    @cached_property
    def game(self) -> Game:
        return Game(
            self.rules,
            tuple(
                _replay(self.rules, self.last_secret, self.salt, number, line)
                for number, line in enumerate(self.text.splitlines(), start=1)
            ),
        )

    def game_at(self, number: int, moves: int) -> Game:
        """The game as it stood after so many moves of a round."""
        line = " ".join(self._words(number)[:moves])
        round_ = _replay(self.rules, self.last_secret, self.salt, number, line)
        return Game(self.rules, (*self.game.rounds[: number - 1], round_))

    def authors(self, number: int) -> list[Author]:
        return [Author(word.removeprefix(word.rstrip(_MARKS))) for word in self._words(number)]

    def _words(self, number: int) -> list[str]:
        return self.text.splitlines()[number - 1].split()

    def with_new_round(self) -> "Transcript":
        self.game.check_can_deal()
        return replace(self, text=self.text + "\n")

    def with_move(self, move: Move, author: Author) -> "Transcript":
        """Raises IllegalMoveError, so that an illegal move is never stored."""
        separator = " " if self.game.round.history else ""
        later = replace(self, text=f"{self.text[:-1]}{separator}{move}{author}\n")
        _ = later.game
        return later

    def record(self, *, game_is_over: bool) -> Record:
        """The rounds whose secrets are revealed: those that ended, or all once the game has."""
        last_secret = bytes.fromhex(self.last_secret)
        return Record(
            rules=self.rules,
            commitment=commitment_for(last_secret),
            salt=self.salt,
            rounds=tuple(
                RecordedRound(
                    moves=tuple(turn.move for turn in round_.history),
                    secret=round_secret(last_secret, number),
                )
                for number, round_ in enumerate(self.game.rounds, start=1)
                if round_.ended or game_is_over
            ),
        )


@lru_cache(maxsize=CACHED_POSITIONS)
def _replay(rules: Rules, last_secret: str, salt: str, number: int, line: str) -> Round:
    """Builds on the position one move earlier, which during play is already in the cache."""
    if not line:
        secret = round_secret(bytes.fromhex(last_secret), number)
        return Round.deal(rules, deck_for(secret=secret, salt=salt))
    earlier, _, word = line.rpartition(" ")
    return _replay(rules, last_secret, salt, number, earlier).after(parse_move(word.rstrip(_MARKS)))
