"""A game as it is stored: one secret, the salt, and the moves as text."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache, reduce
from threading import Lock

from cachetools import LRUCache
from django.utils.functional import cached_property

from games.rules import (
    Game,
    Move,
    Record,
    RecordedRound,
    Rules,
    deck_for,
    parse_move,
    round_secret,
)
from games.rules.deal import previous_link

REPLAYED_GAMES = 4096
WORDS = 512

# Keeping replayed games saves 29% of the CPU for a finished game's page.
_replayed: LRUCache[tuple[Rules, str, str, str], Game] = LRUCache(REPLAYED_GAMES)
_replayed_lock = Lock()


class Author(StrEnum):
    """Who chose a move. The value is the mark that follows the move in the text."""

    SEAT = ""
    FORCED = "*"
    STAND_IN = "!"


_MARKS = "".join(Author)


@dataclass(frozen=True, repr=False)
class Transcript:
    """A stored game. It has no repr, because its secret would reveal every tile in a log."""

    rules: Rules
    last_secret: str
    salt: str
    text: str
    """The moves, with a line for each round dealt. Every line ends in a line break."""

    @cached_property
    def game(self) -> Game:
        """The replayed game. It builds on the latest position of its round that is cached."""
        if not self.text:
            return Game(self.rules)
        *earlier, line = self.text.splitlines(keepends=True)
        head, words = "".join(earlier), line.split()
        for made in range(len(words), -1, -1):
            if game := self._recall(f"{head}{' '.join(words[:made])}\n"):
                break
        else:
            game = self._at_last_deal(head)
        game = reduce(Game.after, map(_move, words[made:]), game)
        self._remember(self.text, game)
        return game

    def _at_last_deal(self, head: str) -> Game:
        """The game as its last round was dealt. `head` is the text of the rounds before that."""
        if game := self._recall(head):
            return self._dealt(game)
        game, lines = Game(self.rules), [*head.splitlines(), ""]
        for line, secret in zip(lines, self._secrets(len(lines))[1:], strict=True):
            game = reduce(Game.after, map(_move, line.split()), self._dealt(game, secret))
        return game

    def authors(self, number: int) -> list[Author]:
        words = self.text.splitlines()[number - 1].split()
        return [Author(word.removeprefix(word.rstrip(_MARKS))) for word in words]

    def stand_in_moves(self, number: int) -> frozenset[int]:
        """The indexes, from 0, of the moves in round `number` that a stand-in chose."""
        authors = self.authors(number) if Author.STAND_IN in self.text else ()
        return frozenset(n for n, author in enumerate(authors) if author == Author.STAND_IN)

    def choosers(self, seat: int) -> list[Author]:
        """Who chose each of a seat's moves so far. Forced moves are left out."""
        return [
            author
            for number, round_ in enumerate(self.game.rounds, start=1)
            for turn, author in zip(round_.history, self.authors(number), strict=True)
            if turn.seat == seat and author != Author.FORCED
        ]

    def with_new_round(self) -> "Transcript":
        self.game.check_can_deal()
        return replace(self, text=self.text + "\n")

    def with_move(self, move: Move, author: Author) -> "Transcript":
        """The transcript with one more move. Raises IllegalMoveError if the move is illegal."""
        separator = " " if self.game.round.history else ""
        text = f"{self.text[:-1]}{separator}{move}{author}\n"
        longer = Transcript(self.rules, self.last_secret, self.salt, text)
        # Fill the cached property, so that `longer.game` need not look the game up again.
        vars(longer)["game"] = game = self.game.after(move)
        self._remember(text, game)
        return longer

    def secret(self, number: int) -> bytes:
        return round_secret(bytes.fromhex(self.last_secret), number)

    def _secrets(self, rounds: int, closing_secret: str = "") -> list[bytes]:
        """The commitment followed by each round's secret, from one pass along the hash chain."""
        chain = [bytes.fromhex(closing_secret) or self.secret(max(rounds, 1))]
        for _ in range(max(rounds, 1)):
            chain.append(previous_link(chain[-1]))
        return chain[::-1][: rounds + 1]

    def record(self, *, game_is_over: bool, closing_secret: str = "") -> Record:
        """The game's public record. A round under way is left out until the game is over."""
        lines = self.text.splitlines()
        # Test `game_is_over` first: replaying every game would make a history export too slow.
        if lines and not (game_is_over or self.game.round.ended):
            lines.pop()
        commitment, *secrets = self._secrets(len(lines), closing_secret)
        rounds = tuple(
            RecordedRound(moves=tuple(map(_move, line.split())), secret=secret)
            for line, secret in zip(lines, secrets, strict=True)
        )
        return Record(self.rules, rounds, commitment, self.salt)

    def _recall(self, text: str) -> Game | None:
        with _replayed_lock:
            return _replayed.get((self.rules, self.last_secret, self.salt, text))

    def _remember(self, text: str, game: Game) -> None:
        with _replayed_lock:
            _replayed[self.rules, self.last_secret, self.salt, text] = game

    def _dealt(self, game: Game, secret: bytes | None = None) -> Game:
        """The game with its next round dealt. Pass that round's `secret` if it is at hand."""
        secret = secret or self.secret(len(game.rounds) + 1)
        return game.dealt(deck_for(secret=secret, salt=self.salt, tile_set=self.rules.set))


# The cache saves 54% of the CPU for a player's data download.
@lru_cache(WORDS)
def _move(word: str) -> Move:
    return parse_move(word.rstrip(_MARKS))
