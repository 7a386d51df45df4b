"""One round, from the deal to the last tile."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from games.rules.errors import IllegalMoveError, UnreadableError, gettext_noop
from games.rules.moves import DRAW, PASS, Draw, Move, Opening, Pass, Placement
from games.rules.options import DrawRule, Rules
from games.rules.refusals import refusal
from games.rules.scoring import points_for, side_pips
from games.rules.tiles import ALL_TILES, Tile
from games.rules.train import Train

Hand = tuple[Tile, ...]


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"


class Turn(NamedTuple):
    seat: int
    move: Move


class RoundResult(NamedTuple):
    """A round that has ended. Every hand is then public."""

    ended: Ending
    hands: tuple[Hand, ...]
    pips: tuple[int, ...]
    points: tuple[int, ...]


@dataclass(frozen=True)
class Round:
    """A round's full state, hidden tiles included. Show it to players only through a SeatView."""

    rules: Rules
    hands: tuple[Hand, ...]
    boneyard: tuple[Tile, ...]
    train: Train
    leader: int
    turn: int
    history: tuple[Turn, ...] = ()
    choices: tuple[int, ...] = ()
    """The number of legal moves before each move. It hints at hands, so SeatView leaves it out."""

    @classmethod
    def deal(cls, rules: Rules, deck: Sequence[Tile]) -> "Round":
        """Deal a round, by rules 2 and 3. Hands start sorted; drawn tiles are added at the end."""
        _check_deck(deck)
        size = rules.hand_size
        hands = tuple(
            tuple(sorted(deck[seat * size : (seat + 1) * size])) for seat in range(rules.players)
        )
        leader = max(range(rules.players), key=lambda seat: max(map(_lead_rank, hands[seat])))
        return cls(
            rules=rules,
            hands=hands,
            boneyard=tuple(deck[rules.players * size :]),
            train=Train(crosswise=rules.crosswise),
            leader=leader,
            turn=leader,
        )

    @cached_property
    def ended(self) -> Ending | None:
        """How the round ended, by rule 8, or None while it is still being played."""
        if not all(self.hands):
            return Ending.OUT
        if not self.boneyard and not any(self._placements(hand) for hand in self.hands):
            return Ending.BLOCKED
        return None

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves allowed now, by rule 7: play if you can, otherwise draw, otherwise pass."""
        if self.ended:
            return ()
        placements = self._placements(self.hands[self.turn])
        if not placements:
            return (DRAW,) if self.boneyard else (PASS,)
        if self.rules.free_draw and self.boneyard and self.history:
            return (*placements, DRAW)
        return placements

    @cached_property
    def pips(self) -> tuple[int, ...]:
        """The total pips in each seat's hand."""
        return tuple(sum(tile.pips for tile in hand) for hand in self.hands)

    @cached_property
    def points(self) -> tuple[int, ...]:
        """Each side's points; zeros until the round ends."""
        if not self.ended:
            return (0,) * self.rules.sides
        return points_for(side_pips(self.rules, self.pips))

    @cached_property
    def result(self) -> RoundResult | None:
        return RoundResult(self.ended, self.hands, self.pips, self.points) if self.ended else None

    def after(self, move: Move) -> "Round":
        """The round after the seat whose turn it is makes this move. Raises IllegalMoveError."""
        if self.ended:
            raise IllegalMoveError(gettext_noop("The round is over."))
        seat, train, boneyard = self.turn, self.train, self.boneyard
        hand = self.hands[seat]
        if move not in self.legal_moves:
            raise refusal(move, train=train, hand=hand, boneyard=len(boneyard))

        turn = (seat + 1) % self.rules.players
        if isinstance(move, Draw):
            hand, boneyard = (*hand, boneyard[0]), boneyard[1:]
            if self.rules.draw == DrawRule.UNTIL_PLAYABLE:
                turn = seat
        elif not isinstance(move, Pass):
            hand, train = tuple(tile for tile in hand if tile != move.tile), train.after(move)
        return Round(
            rules=self.rules,
            leader=self.leader,
            hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]),
            boneyard=boneyard,
            train=train,
            turn=turn,
            history=(*self.history, Turn(seat, move)),
            choices=(*self.choices, len(self.legal_moves)),
        )

    def _placements(self, hand: Hand) -> tuple[Opening | Placement, ...]:
        return tuple([move for tile in hand for move in self.train.placements(tile)])


def _lead_rank(tile: Tile) -> tuple[bool, int, int]:
    """Sort key for who leads, by rule 3: doubles first, then most pips, then the higher half."""
    return tile.is_double, tile.pips, tile.high


def _check_deck(deck: Sequence[Tile]) -> None:
    for tile in ALL_TILES:
        if (copies := deck.count(tile)) != 1:
            raise UnreadableError(
                gettext_noop("A deck holds each tile once, but this has %(copies)d of %(tile)s."),
                copies=copies,
                tile=tile,
            )
