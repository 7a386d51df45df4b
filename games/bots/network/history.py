"""A round read move by move: its clues, and how well each guess explains the other seats' plays."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.bots.bits import Floats, Ints
from games.bots.inference import CHANCE_OF_A_PLAY, Guesses, Style
from games.bots.network.clues import TILES, Clues
from games.bots.network.inputs import PAIRS, TABLES
from games.bots.network.networks import Networks
from games.bots.network.playouts import opening_plays
from games.bots.playouts import legal_plays, softmax
from games.bots.positions import Plays, Positions
from games.bots.search import as_plays
from games.rules import Draw, Move, Opening, Placement, Rules, SeatView, Train

SLOPPINESS = 1.0
"""Another seat is taken to make a play that is this many points worse 1/e times as often."""
WHIMS = 0.1
"""The share of another seat's plays that are taken to be made at random."""
CACHED_MOMENTS = 256
_ONLY = np.array([0])
"""The index of a batch's only position."""


class _Moment(NamedTuple):
    """What is public between two moves."""

    train: Train
    ends: tuple[int, int]
    unplayed: int
    sizes: Ints
    slots: Ints
    """How many tiles each seat has been dealt and has drawn."""
    clues: Clues

    def after(self, seat: int, move: Move) -> "_Moment":
        train, ends, unplayed = self.train, self.ends, self.unplayed
        sizes, slots, clues = self.sizes.copy(), self.slots.copy(), self.clues.taken(_ONLY)
        fitting, held = np.array([TABLES.fitting(train)]), sizes[seat : seat + 1]
        if isinstance(move, Opening | Placement):
            tile, train = TABLES.bit[move.tile], train.after(move)
            clues.note_play(seat, _ONLY, np.array([tile]), fitting, held=held)
            ends, unplayed = TABLES.ends_of(train), unplayed ^ tile
            held -= 1
        else:
            clues.note_lack(seat, _ONLY, fitting, held=held)
            held += isinstance(move, Draw)
            slots[seat] += isinstance(move, Draw)
        return _Moment(train, ends, unplayed, sizes, slots, clues)


# The cache saves 7% of the CPU for a duel's review.
@lru_cache(CACHED_MOMENTS)
def _moments(rules: Rules, leader: int, moves: tuple[tuple[int, Move], ...]) -> tuple[_Moment, ...]:
    if moves:
        earlier = _moments(rules, leader, moves[:-1])
        return (*earlier, earlier[-1].after(*moves[-1]))
    sizes = np.full(rules.players, rules.hand_size)
    clues = Clues.at_the_deal(np.array([leader]), rules.players)
    return (_Moment(Train.empty(rules), (0, 0), TABLES.every_tile, sizes, sizes, clues),)


class History:
    """What was public at each moment of a round: before each of its moves, and then now.

    The player network reads only the sizes of other hands, so these hands hold any tiles at all.
    """

    def __init__(self, view: SeatView, networks: Networks) -> None:
        self._view, self.networks = view, networks
        moments = _moments(view.rules, view.leader, view.history)
        _, ends, unplayed, sizes, slots, clues = zip(*moments, strict=True)
        self.clues, self._slots = Clues.joined(clues), np.array(slots).T
        hands = (1 << np.array(sizes).T) - 1
        self.positions = Positions(
            rules=view.rules,
            turn=np.array([*(seat for seat, _ in view.history), view.turn or 0]),
            hands=hands,
            ends=np.array(ends).T,
            unplayed=np.array(unplayed),
            boneyard=np.zeros((0, len(moments)), np.int64),
            boneyard_size=TILES - self._slots.sum(axis=0),
            lacked=np.zeros_like(hands),
            last_lacked=np.zeros_like(hands),
            is_greedy=np.zeros(hands.shape, np.bool_),
        )

    def clues_now(self, copies: int) -> Clues:
        return self.clues.taken(np.full(copies, -1))

    def ratings(self, moves: list[Move]) -> Floats:
        """The player network's rating of each of the seat's own moves, in points."""
        view, seat = self._view, self._view.seat or 0
        now = self.positions.taken(np.array([-1]))
        now.hands[seat] = TABLES.mask_of(view.hand)
        return self.networks.rate(now, self.clues_now(1), seat, as_plays(view, moves))

    def weights(self, guesses: Guesses, drawn: Ints) -> np.ndarray:
        """How much more or less each of the `drawn` guesses should count than it has so far.

        So far, a seat that is not Greedy was given the same chance for every play. Here it is given
        the chance that the player network makes the play, with the hand that the seat had then.
        """
        weights, at = np.ones(len(drawn)), self.positions
        is_play = at.unplayed[:-1] != at.unplayed[1:]
        for seat, slots in guesses.slots.items():
            moments = np.flatnonzero(is_play & (at.turn[:-1] == seat))
            thinking = np.flatnonzero(guesses.styles[seat].take(drawn) != Style.GREEDY)
            if len(moments) and len(thinking):
                received = slots.take(drawn[thinking], axis=1).cumsum(axis=0)
                hands = received[self._slots[seat, moments] - 1] & at.unplayed[moments, None]
                cases, index = np.unique(moments[:, None] << TILES | hands, return_inverse=True)
                chances = self._chances(seat, cases >> TILES, cases & TABLES.every_tile)
                weights[thinking] *= (chances[index] / CHANCE_OF_A_PLAY).prod(axis=0)
        return weights

    def _chances(self, seat: int, moments: Ints, hands: Ints) -> np.ndarray:
        """For each moment and hand, the chance that the player network makes the seat's play."""
        at, after = self.positions.taken(moments), self.positions.taken(moments + 1)
        at.hands[seat] = hands
        kinds = (
            opening_plays(hands * (moments == 0)),
            legal_plays(at, seat, np.flatnonzero(moments)),
        )
        plays = Plays(*map(np.concatenate, zip(*kinds, strict=True)))
        which, ratings = (
            plays.position,
            self.networks.rate(at, self.clues.taken(moments), seat, plays),
        )
        chance = (1 - WHIMS) * softmax(which, ratings / SLOPPINESS) + WHIMS / np.bincount(which)[
            which
        ]
        is_the_tile = plays.tile == (at.unplayed ^ after.unplayed)[which]
        is_the_play = is_the_tile & (
            PAIRS[plays.leaves, plays.other_end] == PAIRS[*after.ends][which]
        )
        # Greedy picks evenly among the ways to place its tile, which no weight has counted yet.
        ways = np.bincount(which, is_the_tile, len(hands))
        chances: np.ndarray = np.bincount(which, chance * is_the_play, len(hands)) * ways
        return chances
