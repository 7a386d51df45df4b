"""Guessing the hidden tiles from what the other seats have done.

A seat has a "slot" for each tile that it was dealt or drew. A forced draw or a pass shows that no
tile in its hand fitted, so the tiles that would have fitted are barred from all the slots it had by
then. A forced lead bars every higher tile from all the slots that were dealt. Any other lead only
shows who was dealt the highest tile, and a guess that disagrees is given no weight.

A guess fills the slots one by one with allowed tiles, and is weighted by the number of choices it
had. The weights make the guesses a fair sample of all the deals that fit the history. The tiles
that are left over make the boneyard, and so the reserve.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from operator import attrgetter

import numpy as np

from games.bots.bits import Flags, Ints, count, nth_bit, tables_for
from games.bots.positions import Positions
from games.rules import Draw, LeadRule, Opening, Placement, Rules, SeatView, Tile, Train

lead_rank = attrgetter("lead_rank")


class Style(IntEnum):
    """What a guess assumes about how a seat plays."""

    GREEDY = 0
    """The seat plays its heaviest tile, and draws only when it must."""
    HONEST = 1
    """The seat plays any tile, and draws only when it must."""
    FREE = 2
    """The seat makes any legal move. Without `free_draw`, this is the same as `HONEST`."""


STYLE_SHARES = np.array([0.5, 0.25, 0.25])
"""The share of the guesses that is made for each style."""
STYLE_PRIORS = np.array([0.4, 0.3, 0.3])
CHANCE_OF_A_PLAY = 0.55
"""The chance that a non-Greedy player makes a given play. They typically have two choices."""
CHANCE_OF_A_DRAW = 0.6
"""The chance that a player of the `FREE` style draws, when the hand is not known."""

Bars = tuple[int, ...]
"""For each style, a mask of the tiles that cannot be in a slot."""
NO_BARS = (0,) * len(Style)


@dataclass
class Evidence:
    """What one seat's moves reveal about the tiles that it cannot hold."""

    barred: list[Bars]
    """The bars of each slot."""
    played: list[tuple[int, list[Bars]]] = field(default_factory=list)
    """For each tile that the seat played: its bit, and `barred` as it was just before the play."""
    chosen_plays: int = 0
    doubtful_draws: int = 0
    """How many of the seat's draws may have been by choice."""
    lacked: int = 0
    last_lacked: int = 0
    """`lacked` and `last_lacked` are as in `Positions`, and so count draws by choice too."""

    def bar(self, tiles: int, *styles: Style) -> None:
        self.barred = [
            tuple(mask | tiles * (style in styles) for style, mask in enumerate(bars))
            for bars in self.barred
        ]

    def bar_from_deal(self, tiles: int, *, slots: int) -> None:
        """Bar `tiles` from the first few slots, which were dealt, for the whole of the round."""
        for barred in (self.barred, *(earlier for _, earlier in self.played)):
            barred[:slots] = [tuple(mask | tiles for mask in bars) for bars in barred[:slots]]

    def note_lack(self, fitting: int, *, is_certain: bool) -> None:
        self.lacked, self.last_lacked = self.lacked | fitting, fitting
        if is_certain:
            self.bar(fitting, *Style)
        else:
            self.bar(fitting, Style.GREEDY, Style.HONEST)
            self.doubtful_draws += 1


def evidence(view: SeatView) -> list[Evidence]:
    rules, tables = view.rules, tables_for(view.rules.set)
    seats = [Evidence([NO_BARS] * rules.hand_size) for _ in range(rules.players)]
    train = Train.empty(rules)
    for number, move in view.history:
        seat, fitting = seats[number], tables.fitting(train)
        if not isinstance(move, Opening | Placement):
            is_doubtful = isinstance(move, Draw) and rules.free_draw
            seat.note_lack(fitting, is_certain=not is_doubtful)
            seat.barred = seat.barred + [NO_BARS] * isinstance(move, Draw)
            continue
        seat.played.append((tables.bit[move.tile], seat.barred))
        if isinstance(move, Opening) and rules.lead == LeadRule.HIGHEST:
            for anyone in seats:
                anyone.bar(outranking(move.tile, rules), *Style)
        else:
            seat.bar(fitting & tables.preferred_to[move.tile], Style.GREEDY)
            seat.chosen_plays += 1
        train = train.after(move)
    return seats


def outranking(tile: Tile, rules: Rules) -> int:
    """The mask of the tiles that earn the lead ahead of `tile`."""
    higher = (other for other in rules.set.tiles if other.lead_rank > tile.lead_rank)
    return tables_for(rules.set).mask_of(higher)


def known_position(view: SeatView, seats: list[Evidence]) -> Positions:
    """A single position built from the view. The unseen tiles are shared out arbitrarily."""
    tables, unseen = tables_for(view.rules.set), iter(view.unseen)
    hands = [
        tables.mask_of(view.hand if seat == view.seat else [next(unseen) for _ in range(size)])
        for seat, size in enumerate(view.hand_sizes)
    ]
    return Positions(
        rules=view.rules,
        turn=np.array([view.turn]),
        hands=np.array(hands)[:, None],
        ends=np.array(tables.ends_of(view.train) if view.history else (0, 0))[:, None],
        unplayed=np.array([tables.mask_of((*view.hand, *view.unseen))]),
        boneyard=np.array([*(tables.bit[tile] for tile in unseen), 0])[:, None],
        boneyard_size=np.array([view.boneyard_size]),
        lacked=np.array([[seat.lacked] for seat in seats]),
        last_lacked=np.array([[seat.last_lacked] for seat in seats]),
        is_greedy=np.zeros((len(seats), 1), np.bool_),
    )


def guess_positions(
    view: SeatView, rng: np.random.Generator, *, size: int, tries: int, heeds_lead: bool = False
) -> Positions:
    """Make `tries` weighted guesses at the hidden tiles, and sample `size` positions from them.

    With `heeds_lead`, the leader must have been dealt the highest tile. Master does without that,
    since its rating rests on how it plays.
    """
    guesses = Guesses(view, rng, tries, heeds_lead=heeds_lead)
    return guesses.positions(sample(guesses.weight, size, rng))


def sample(weights: np.ndarray, size: int, rng: np.random.Generator) -> Ints:
    """Indexes drawn by weight at evenly spaced points, which adds less noise than single draws."""
    marks, total = (np.arange(size) + rng.random()) / size, weights.sum()
    running = weights.cumsum() / total if total else np.linspace(0, 1, len(weights) + 1)[1:]
    return np.minimum(running.searchsorted(marks), len(weights) - 1)


class Guesses:
    """Weighted guesses at the other seats' tiles. The last axis of each array is the guess.

    `greedy` gives each seat's chance of being Greedy, where more is known than this round shows.
    """

    def __init__(
        self,
        view: SeatView,
        rng: np.random.Generator,
        tries: int,
        *,
        heeds_lead: bool,
        greedy: np.ndarray | None = None,
    ) -> None:
        self._view, self._rng, self._seats = view, rng, evidence(view)
        others = {n: seat for n, seat in enumerate(self._seats) if n != view.seat}
        if heeds_lead and view.dealt and view.leader == view.seat:
            higher = outranking(max(view.dealt, key=lead_rank), view.rules)
            for seat in others.values():
                seat.bar_from_deal(higher, slots=view.rules.hand_size)
        self.weight = np.ones(tries)
        shares, priors = (np.tile(s, (view.rules.players, 1)) for s in (STYLE_SHARES, STYLE_PRIORS))
        if greedy is not None:
            shares = priors = np.column_stack([greedy, (1 - greedy) / 2, (1 - greedy) / 2])
        self.styles = {n: shares[n].cumsum().searchsorted(rng.random(tries)) for n in others}
        self.slots = {n: np.zeros((len(s.barred), tries), np.int64) for n, s in others.items()}
        """For each other seat, the tile in each of its slots, played or still held."""
        for number, seat in others.items():
            self._place_played(number, seat, priors[number] / shares[number])
        left = np.full(tries, tables_for(view.rules.set).mask_of(view.unseen))
        slots = [(n, *slot) for n, seat in others.items() for slot in enumerate(seat.barred)]
        # Fill the most restricted slots first, so that few guesses run out of allowed tiles.
        for number, slot, bars in sorted(slots, key=lambda s: -s[2][Style.GREEDY].bit_count()):
            allowed = left & ~np.take(bars, self.styles[number])
            tile = self._pick(allowed, needed=self.slots[number][slot] == 0)
            self.slots[number][slot] |= tile
            left ^= tile
        if heeds_lead and view.dealt and view.leader != view.seat:
            self._keep_those_that_explain_the_lead()

    def positions(self, drawn: Ints) -> Positions:
        """The guesses with these indexes as positions, each with its boneyard shuffled."""
        view = self._view
        positions = known_position(view, self._seats).taken(np.zeros(len(drawn), np.int64))
        if self.weight.any():
            for seat, slots in self.slots.items():
                positions.hands[seat] = slots.take(drawn, axis=1).sum(axis=0) & positions.unplayed
                positions.is_greedy[seat] = self.styles[seat].take(drawn) == Style.GREEDY
        left = positions.unplayed ^ np.bitwise_or.reduce(positions.hands)
        tiles = left[:, None] & np.array([positions.tables.bit[tile] for tile in view.unseen])
        boneyard = tiles[tiles != 0].reshape(len(drawn), view.boneyard_size)
        positions.boneyard[:-1] = self._rng.permuted(boneyard, axis=1).T
        return positions

    def _keep_those_that_explain_the_lead(self) -> None:
        """Drop the guesses in which the wrong seat was dealt the highest tile, unless all are."""
        view = self._view
        tables, own = tables_for(view.rules.set), max(view.dealt, key=lead_rank)
        dealt = {n: slots[: view.rules.hand_size].sum(axis=0) for n, slots in self.slots.items()}
        anyones = np.bitwise_or.reduce(list(dealt.values()))
        highest = np.zeros_like(anyones)
        for tile in sorted(tables.tiles, key=lead_rank):
            if tile.lead_rank > own.lead_rank:
                highest[anyones & tables.bit[tile] != 0] = tables.bit[tile]
        if (weight := self.weight * (highest & dealt[view.leader] != 0)).any():
            self.weight = weight

    def _place_played(self, number: int, seat: Evidence, style_weights: np.ndarray) -> None:
        """Choose the slot that each played tile came from."""
        styles = self.styles[number]
        plays, draws = CHANCE_OF_A_PLAY**seat.chosen_plays, CHANCE_OF_A_DRAW**seat.doubtful_draws
        self.weight *= (style_weights * (1, plays, plays * draws)).take(styles)
        emptied = np.zeros(len(styles), np.int64)
        for tile, barred in seat.played:
            slots = [
                sum(1 << slot for slot, bars in enumerate(barred) if not bars[style] & tile)
                for style in Style
            ]
            slot_bit = self._pick(np.take(slots, styles) & ~emptied, needed=True)
            placed = np.flatnonzero(slot_bit)
            self.slots[number][count(slot_bit[placed] - 1), placed] = tile
            emptied |= slot_bit

    def _pick(self, masks: Ints, *, needed: Flags | bool) -> Ints:
        """Where `needed`, pick a random bit of each mask, and weight by the number of choices."""
        choices = count(masks)
        self.weight *= np.where(needed, choices, 1)
        picked: Ints = nth_bit(masks, (self._rng.random(len(masks)) * choices).astype(np.int64))
        return picked * needed
