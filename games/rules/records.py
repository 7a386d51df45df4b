"""Game records in the format `matador/1`: writing them, replaying them, and their verdicts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from games.rules.deal import deck_for, previous_link
from games.rules.errors import FalseRecordError, IllegalMoveError, RulesError
from games.rules.errors import gettext_noop as _
from games.rules.game import Game
from games.rules.moves import Move
from games.rules.options import Rules
from games.rules.refusals import in_third_person
from games.rules.stated_result import check_result
from games.rules.tiles import Tile

FORMAT = "matador/1"

# The cache saves 15% of the CPU for a player's data download.
_notation = cache(str)


@dataclass(frozen=True, slots=True)
class RecordedRound:
    """One round of a record. It has a secret if the record has a commitment, or else a deck."""

    moves: tuple[Move, ...]
    secret: bytes | None = None
    deck: tuple[Tile, ...] | None = None

    def as_mapping(self) -> dict[str, str]:
        written = {}
        if self.secret is not None:
            written["secret"] = self.secret.hex()
        if self.deck is not None:
            written["deck"] = " ".join(map(str, self.deck))
        return written | {"moves": " ".join(map(_notation, self.moves))}


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    rounds: tuple[RecordedRound, ...]
    commitment: bytes | None = None
    salt: str = ""
    # Extra keys in the site's exports. They are read for checking, and `as_mapping` omits them.
    result: Mapping[str, Any] = field(default_factory=dict, compare=False)
    code: str = field(default="", compare=False)
    names: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, game: Game) -> "Record":
        """A scripted record of a game, which gives each round's deck."""
        rounds = (RecordedRound(tuple(t.move for t in r.history), deck=r.deck) for r in game.rounds)
        return cls(game.rules, tuple(rounds))

    def as_mapping(self) -> dict[str, Any]:
        written: dict[str, Any] = {"format": FORMAT, "rules": self.rules.as_mapping()}
        if self.commitment is not None:
            written |= {"commitment": self.commitment.hex(), "salt": self.salt}
        return written | {"rounds": [round_.as_mapping() for round_ in self.rounds]}

    def replay(self) -> Game:
        """Replay the moves and check the stated result. Raises FalseRecordError on any fault."""
        game = self.play_moves()
        check_result(self.result, game)
        return game

    def play_moves(self) -> Game:
        """Replay the deals and moves, without checking the result that the record states."""
        # The salt's case changes the deal. The site's salts are lower case, so try that first in
        # case of retyping. Then try the salt as written, since another program may use capitals.
        if self.salt != self.salt.lower():
            try:
                return replace(self, salt=self.salt.lower()).play_moves()
            except FalseRecordError:
                pass
        game = Game(self.rules)
        for number, recorded in enumerate(self.rounds, start=1):
            try:
                game.check_can_deal()
                game = game.dealt(self._deck(number))
            except RulesError as error:
                raise FalseRecordError(error, round_number=number) from error
            game = _played(game, recorded.moves)
        return game

    def _deck(self, number: int) -> tuple[Tile, ...]:
        recorded = self.rounds[number - 1]
        if self.commitment is None:
            if recorded.deck is not None and recorded.secret is None:
                return recorded.deck
            reason = _("Without a commitment, a round has a deck and no secret.")
        elif recorded.secret is None or recorded.deck is not None:
            reason = _("With a commitment, a round has a secret and no deck.")
        elif number == 1 and previous_link(recorded.secret) != self.commitment:
            reason = _("The secret does not match the commitment.")
        elif number > 1 and previous_link(recorded.secret) != self.rounds[number - 2].secret:
            reason = _("The secret does not lead to that of round %(earlier)d.")
        else:
            return deck_for(secret=recorded.secret, salt=self.salt, tile_set=self.rules.set)
        raise FalseRecordError(reason, round_number=number, earlier=number - 1)


def _played(game: Game, moves: tuple[Move, ...]) -> Game:
    for number, move in enumerate(moves, start=1):
        try:
            game = game.after(move)
        except IllegalMoveError as error:
            why = error if game.round.ended else in_third_person(error, game.round.turn)
            raise FalseRecordError(
                _("%(move)s is illegal. %(why)s"),
                move=move,
                why=why,
                round_number=len(game.rounds),
                move_number=number,
            ) from error
    return game


def verdict(game: Game) -> dict[str, Any]:
    """A game's results as plain data, for comparison with another implementation of the rules."""
    return {
        "rounds": [
            {
                "leader": round_.leader,
                "choices": list(round_.choices),
                "ended": round_.ended and round_.ended.value,
                "pips": list(round_.pips),
                "points": list(round_.points),
            }
            for round_ in game.rounds
        ],
        "scores": list(game.scores),
        "winner": game.winner,
    }
