"""Guessing the hidden tiles from what the other seats have done.

A seat has a "slot" for each tile that it was dealt or drew. A draw or a pass shows that no tile in
its hand fitted, so the tiles that would have fitted are barred from all the slots it had by then.
A guess fills the slots one by one with allowed tiles, and is weighted by the number of choices it
had. The weights make the guesses a fair sample of all the deals that fit the history.
"""

from dataclasses import dataclass, field

import numpy as np

from games.bots.baselines import greedy_weight
from games.bots.bits import BIT, FITS, TILES, Flags, Ints, count, ends_of, mask_of, nth_bit
from games.bots.positions import Positions
from games.rules import Draw, Opening, Placement, SeatView, Tile, Train

GREEDY_SHARE = 0.5
"""The share of guesses that assume a seat plays like Greedy, always choosing its heaviest tile."""
GREEDY_PRIOR = 0.4
CHANCE_OF_A_PLAY = 0.55
"""The chance that a non-Greedy player makes a given play. They typically have two choices."""

_PREFERRED = {
    tile: mask_of(t for t in TILES if greedy_weight(t) > greedy_weight(tile)) for tile in TILES
}


@dataclass
class Evidence:
    """What one seat's moves reveal about the tiles that it cannot hold."""

    barred: list[tuple[int, int]]
    """Two masks of ruled-out tiles per slot: for any player, and if the seat plays like Greedy."""
    played: list[tuple[int, list[tuple[int, int]]]] = field(default_factory=list)
    """For each tile that the seat played: its bit, and `barred` as it was just before the play."""
    lacked: int = 0
    last_lacked: int = 0

    def note_play(self, tile: Tile, fitting: int) -> None:
        self.played.append((BIT[tile], self.barred))
        passed_over = fitting & _PREFERRED[tile]
        self.barred = [(anyone, greedy | passed_over) for anyone, greedy in self.barred]

    def note_lack(self, fitting: int) -> None:
        self.barred = [(anyone | fitting, greedy | fitting) for anyone, greedy in self.barred]
        self.lacked, self.last_lacked = self.lacked | fitting, fitting


def evidence(view: SeatView) -> list[Evidence]:
    rules = view.rules
    seats = [Evidence([(0, 0)] * rules.hand_size) for _ in range(rules.players)]
    train, fitting = Train(crosswise=rules.crosswise), mask_of(TILES)
    for seat, move in view.history:
        if isinstance(move, Opening | Placement):
            seats[seat].note_play(move.tile, fitting)
            train = train.after(move)
            left, right = ends_of(train)
            fitting = int(FITS[left] | FITS[right])
            continue
        # Under `free_draw` a draw may be a bluff. A pass never is.
        if not (rules.free_draw and isinstance(move, Draw)):
            seats[seat].note_lack(fitting)
        if isinstance(move, Draw):
            seats[seat].barred = [*seats[seat].barred, (0, 0)]
    return seats


def known_position(view: SeatView, seats: list[Evidence]) -> Positions:
    """A single position built from the view. The unseen tiles are shared out arbitrarily."""
    unseen = iter(view.unseen)
    hands = [
        mask_of(view.hand if seat == view.seat else [next(unseen) for _ in range(size)])
        for seat, size in enumerate(view.hand_sizes)
    ]
    return Positions(
        rules=view.rules,
        hands=np.array(hands)[:, None],
        ends=np.array(ends_of(view.train) if view.history else (0, 0))[:, None],
        unplayed=np.array([mask_of((*view.hand, *view.unseen))]),
        boneyard=np.array([*(BIT[tile] for tile in unseen), 0])[:, None],
        boneyard_size=np.array([view.boneyard_size]),
        lacked=np.array([[seat.lacked] for seat in seats]),
        last_lacked=np.array([[seat.last_lacked] for seat in seats]),
        is_greedy=np.zeros((len(seats), 1), np.bool_),
    )


def guess_positions(
    view: SeatView, rng: np.random.Generator, *, size: int, tries: int
) -> Positions:
    """Make `tries` weighted guesses at the hidden tiles, and sample `size` positions from them."""
    seats = evidence(view)
    guesses = _Guesses(view, seats, rng, tries)
    total = guesses.weight.sum()
    # Sample at evenly spaced points, which adds less noise than independent draws.
    marks = (np.arange(size) + rng.random()) / size
    running = guesses.weight.cumsum() / total if total else np.linspace(0, 1, tries + 1)[1:]
    drawn = np.minimum(running.searchsorted(marks), tries - 1)

    positions = known_position(view, seats).taken(np.zeros(size, np.int64))
    if total:
        for seat, hand in guesses.hands.items():
            positions.hands[seat] = hand.take(drawn)
            positions.is_greedy[seat] = guesses.is_greedy[seat].take(drawn)
    left = positions.unplayed ^ np.bitwise_or.reduce(positions.hands)
    tiles = left[:, None] & np.array([BIT[tile] for tile in view.unseen])
    boneyard = tiles[tiles != 0].reshape(size, view.boneyard_size)
    positions.boneyard[:-1] = rng.permuted(boneyard, axis=1).T
    return positions


class _Guesses:
    def __init__(
        self, view: SeatView, seats: list[Evidence], rng: np.random.Generator, tries: int
    ) -> None:
        self._rng = rng
        self.weight = np.ones(tries)
        others = [seat for seat in range(len(seats)) if seat != view.seat]
        self.hands = {seat: np.zeros(tries, np.int64) for seat in others}
        self.is_greedy = {seat: rng.random(tries) < GREEDY_SHARE for seat in others}
        emptied = {seat: self._place_played(seats[seat], self.is_greedy[seat]) for seat in others}

        left = np.full(tries, mask_of(view.unseen))
        slots = [(seat, n, bars) for seat in others for n, bars in enumerate(seats[seat].barred)]
        # Fill the most restricted slots first, so that few guesses run out of allowed tiles.
        for seat, slot, (anyone, greedy) in sorted(slots, key=lambda s: -s[2][1].bit_count()):
            allowed = left & ~np.where(self.is_greedy[seat], greedy, anyone)
            tile = self._pick(allowed, needed=(emptied[seat] >> slot & 1) == 0)
            self.hands[seat] |= tile
            left ^= tile

    def _place_played(self, seat: Evidence, is_greedy: Flags) -> Ints:
        """Choose the slot that each played tile came from. Returns those slots, as a mask."""
        non_greedy_weight = (1 - GREEDY_PRIOR) * CHANCE_OF_A_PLAY ** len(seat.played)
        self.weight *= np.where(is_greedy, GREEDY_PRIOR, non_greedy_weight)
        emptied = np.zeros(len(is_greedy), np.int64)
        for tile, barred in seat.played:
            anyone, greedy = (
                sum(1 << slot for slot, bars in enumerate(barred) if not bars[style] & tile)
                for style in (0, 1)
            )
            emptied |= self._pick(np.where(is_greedy, greedy, anyone) & ~emptied, needed=True)
        return emptied

    def _pick(self, masks: Ints, *, needed: Flags | bool) -> Ints:
        """Where `needed`, pick a random bit of each mask, and weight by the number of choices."""
        choices = count(masks)
        self.weight *= np.where(needed, choices, 1)
        picked: Ints = nth_bit(masks, (self._rng.random(len(masks)) * choices).astype(np.int64))
        return picked * needed
