"""A game as one seat, or a spectator, may see it. This is what keeps hidden tiles secret."""

from dataclasses import dataclass

from games.rules.game import Game
from games.rules.moves import DRAW, PASS, Move
from games.rules.options import LeadRule, Rules
from games.rules.round import Hand, RoundResult, Turn
from games.rules.tiles import Tile
from games.rules.train import Train


@dataclass(frozen=True, slots=True)
class SeatView:
    """What one seat may know. Only the fields below are copied, so nothing leaks by default."""

    rules: Rules
    seat: int | None
    """None for a spectator."""
    round_number: int
    leader: int
    turn: int | None
    """None once the round has ended."""
    train: Train
    hand: Hand
    hand_sizes: tuple[int, ...]
    boneyard_size: int
    """The number of undealt tiles, counting any reserve."""
    history: tuple[Turn, ...]
    legal_moves: tuple[Move, ...]
    """Empty unless it is this seat's turn."""
    results: tuple[RoundResult, ...]
    scores: tuple[int, ...]
    dealt: Hand = ()
    """This seat's hand as it was dealt."""
    earlier: tuple[tuple[Turn, ...], ...] = ()
    """The history of each round before this one."""

    @classmethod
    def of(cls, game: Game, seat: int | None) -> "SeatView":
        round_, size = game.round, game.rules.hand_size
        return cls(
            rules=game.rules,
            seat=seat,
            round_number=len(game.rounds),
            leader=round_.leader,
            turn=None if round_.ended else round_.turn,
            train=round_.train,
            hand=() if seat is None else round_.hands[seat],
            hand_sizes=tuple(map(len, round_.hands)),
            boneyard_size=len(round_.boneyard),
            history=round_.history,
            legal_moves=round_.legal_moves if seat == round_.turn else (),
            results=game.results,
            scores=game.scores,
            dealt=() if seat is None else tuple(sorted(round_.deck[seat * size :][:size])),
            earlier=tuple(before.history for before in game.rounds[:-1]),
        )

    @classmethod
    def to_act(cls, game: Game) -> "SeatView":
        """The view of the seat whose turn it is."""
        return cls.of(game, game.round.turn)

    @property
    def result(self) -> RoundResult | None:
        """How the current round ended, if it has."""
        return self.results[-1] if self.turn is None else None

    @property
    def rounds_left(self) -> int | None:
        """How many rounds may follow this one, not counting tie-breaks. None with no limit."""
        limit = self.rules.round_limit
        return None if limit is None else max(limit - self.round_number, 0)

    @property
    def tiles_to_draw(self) -> int:
        return self.boneyard_size - self.rules.reserve

    @property
    def is_forced_lead(self) -> bool:
        """Whether the round is about to open with the tile that earned the lead."""
        return not self.history and self.rules.lead == LeadRule.HIGHEST

    @property
    def has_drawn(self) -> bool:
        """Whether the seat to act has already drawn a tile in this turn."""
        return self.history[-1:] == ((self.turn, DRAW),)

    @property
    def plays_itself(self) -> bool:
        """Whether this seat's only move is a draw, a pass or a lead that can be made for it.

        Under `free_draw` a draw may be a bluff, and an instant draw would reveal that nothing fits.
        There the player makes a turn's first draw, unless everyone can see that the train is dead.
        """
        if self.legal_moves == (DRAW,):
            return not self.rules.free_draw or self.has_drawn or self.train.is_dead
        return self.legal_moves == (PASS,) or (self.is_forced_lead and bool(self.legal_moves))

    @property
    def unseen(self) -> tuple[Tile, ...]:
        """The tiles in other hands and the boneyard, sorted so that their order reveals nothing."""
        seen = {*self.train.tiles, *self.hand}
        return tuple(tile for tile in self.rules.set.tiles if tile not in seen)
