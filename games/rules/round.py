"""One round, from the deal to the last tile."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from games.rules.errors import IllegalMoveError, UnreadableError, gettext_noop
from games.rules.moves import DRAW, PASS, Draw, Move, Opening, Pass, Placement
from games.rules.options import DrawRule, LeadRule, Rules
from games.rules.refusals import refusal
from games.rules.scoring import points_for, side_pips
from games.rules.tiles import Tile, TileSet
from games.rules.train import Train

Hand = tuple[Tile, ...]


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"


class Turn(NamedTuple):
    seat: int
    move: Move


class RoundResult(NamedTuple):
    """A round that has ended. Every hand is then public, and so is the reserve."""

    ended: Ending
    hands: tuple[Hand, ...]
    pips: tuple[int, ...]
    points: tuple[int, ...]
    reserve: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class Round:
    """A round's full state, hidden tiles included. Show it to players only through a SeatView."""

    rules: Rules
    hands: tuple[Hand, ...]
    boneyard: tuple[Tile, ...]
    """The undealt tiles in the order that they are drawn. Any reserve is at the end."""
    train: Train
    leader: int
    turn: int
    history: tuple[Turn, ...] = ()
    choices: tuple[int, ...] = ()
    """The number of legal moves before each move. It hints at hands, so SeatView leaves it out."""
    deck: tuple[Tile, ...] = ()
    """The tiles in the order that they were dealt."""

    @classmethod
    def deal(cls, rules: Rules, deck: Sequence[Tile]) -> "Round":
        """Deal a round, by rules 2 and 3. Hands start sorted; drawn tiles are added at the end."""
        _check_deck(deck, rules.set)
        size = rules.hand_size
        hands = tuple(
            tuple(sorted(deck[seat * size : (seat + 1) * size])) for seat in range(rules.players)
        )
        leader = max(range(rules.players), key=lambda seat: _highest(hands[seat]).lead_rank)
        return cls(
            rules=rules,
            hands=hands,
            boneyard=tuple(deck[rules.players * size :]),
            train=Train.empty(rules),
            leader=leader,
            turn=leader,
            deck=tuple(deck),
        )

    @property
    def can_draw(self) -> bool:
        return len(self.boneyard) > self.rules.reserve

    @cached_property
    def ended(self) -> Ending | None:
        """How the round ended, by rule 8, or None while it is still being played."""
        if not all(self.hands):
            return Ending.OUT
        if not self.can_draw and not any(_placements(hand, self.train) for hand in self.hands):
            return Ending.BLOCKED
        return None

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.ended:
            return ()
        return moves_for(self.hands[self.turn], self.train, self.rules, can_draw=self.can_draw)

    @cached_property
    def pips(self) -> tuple[int, ...]:
        """The total pips in each seat's hand."""
        return tuple(sum(tile.pips for tile in hand) for hand in self.hands)

    @cached_property
    def points(self) -> tuple[int, ...]:
        """Each side's points; zeros until the round ends."""
        if not self.ended:
            return (0,) * self.rules.sides
        rules = self.rules
        out = rules.side_of(self.hands.index(())) if self.ended is Ending.OUT else None
        return points_for(side_pips(rules, self.pips), rules.scoring, out=out)

    @cached_property
    def result(self) -> RoundResult | None:
        if not self.ended:
            return None
        reserve = self.boneyard[len(self.boneyard) - self.rules.reserve :]
        return RoundResult(self.ended, self.hands, self.pips, self.points, reserve)

    def after(self, move: Move) -> "Round":
        """The round after the seat whose turn it is makes this move. Raises IllegalMoveError."""
        if self.ended:
            raise IllegalMoveError(gettext_noop("The round is over."))
        seat, train, boneyard = self.turn, self.train, self.boneyard
        hand = self.hands[seat]
        if move not in self.legal_moves:
            raise refusal(
                move,
                train=train,
                hand=hand,
                legal=self.legal_moves,
                boneyard=len(boneyard),
                reserve=self.rules.reserve,
            )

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
            deck=self.deck,
        )


def moves_for(hand: Hand, train: Train, rules: Rules, *, can_draw: bool) -> tuple[Move, ...]:
    """The moves allowed, by rule 7: play if you can, otherwise draw, otherwise pass."""
    if train.opening is None and rules.lead == LeadRule.HIGHEST:
        return (Opening(_highest(hand)),)
    placements = _placements(hand, train)
    if not placements:
        return (DRAW,) if can_draw else (PASS,)
    if rules.free_draw and can_draw and train.opening is not None:
        return (*placements, DRAW)
    return placements


def _placements(hand: Hand, train: Train) -> tuple[Opening | Placement, ...]:
    return tuple([move for tile in hand for move in train.placements(tile)])


def _highest(hand: Hand) -> Tile:
    return max(hand, key=lambda tile: tile.lead_rank)


def _check_deck(deck: Sequence[Tile], tile_set: TileSet) -> None:
    if strangers := set(deck).difference(tile_set.tiles):
        raise UnreadableError(
            gettext_noop("A set of %(tiles)d tiles has no %(tile)s."),
            tiles=len(tile_set.tiles),
            tile=min(strangers),
        )
    for tile in tile_set.tiles:
        if (copies := deck.count(tile)) != 1:
            raise UnreadableError(
                gettext_noop("A deck holds each tile once, but this has %(copies)d of %(tile)s."),
                copies=copies,
                tile=tile,
            )
