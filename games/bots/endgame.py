"""A duel with an empty boneyard has nothing hidden, and can be solved exactly.

A reserve is always hidden, so a round that has one is never solved.
"""

from contextlib import suppress

from games.bots.bits import tables_for
from games.rules import Move, Opening, Placement, Rules, SeatView
from games.rules.options import DUEL_SEATS

MOST_POSITIONS = 100_000
"""The search gives up after this many positions, about half a second. Only huge hands reach it."""
_ANY_GAIN = 1000
"""More pips than any set has."""


class _TooLargeError(Exception):
    pass


def solve(view: SeatView, *, most_positions: int = MOST_POSITIONS) -> dict[Move, int]:
    """Each move's final margin with best play. Empty if the position cannot be solved exactly."""
    if view.rules.players == DUEL_SEATS and view.boneyard_size == 0:
        with suppress(_TooLargeError):
            return _margins(view, _Solver(view.rules, most_positions))
    return {}


def solved_move(view: SeatView) -> Move | None:
    """The best move, if the position can be solved exactly."""
    exact = solve(view)
    return max(exact, key=exact.__getitem__, default=None)


def _margins(view: SeatView, solver: "_Solver") -> dict[Move, int]:
    tables = tables_for(view.rules.set)
    own, theirs = tables.mask_of(view.hand), tables.mask_of(view.unseen)
    lead = sum(tile.pips for tile in view.unseen) - sum(tile.pips for tile in view.hand)
    margins: dict[Move, int] = {}
    for move in view.legal_moves:
        if isinstance(move, Opening | Placement):
            hand, ends = own ^ tables.bit[move.tile], tables.ends_of(view.train.after(move))
            reply = solver.gain(theirs, hand, *ends, -_ANY_GAIN, _ANY_GAIN)
            margins[move] = lead + move.tile.pips - reply
        else:
            ends = tables.ends_of(view.train)
            margins[move] = lead - solver.gain(theirs, own, *ends, -_ANY_GAIN, _ANY_GAIN)
    return margins


class _Solver:
    """Alpha-beta search that only counts the pips played.

    That is enough because, under either kind of scoring, a duel's margin is the gap in pips.
    """

    def __init__(self, rules: Rules, most_positions: int) -> None:
        self._most_positions = most_positions
        tables = tables_for(rules.set)
        self._ways, self._fits = tables.ways[rules.crosswise].listed, tables.fits.tolist()
        self._pips = {bit: tile.pips for tile, bit in tables.bit.items()}
        self._bounds: dict[tuple[int, int, int, int], tuple[int, int]] = {}

    def gain(self, hand: int, other: int, left: int, right: int, low: int, high: int) -> int:  # noqa: PLR0917
        """How many more pips `hand`, which moves next, will play than `other`, with best play.

        The result is exact between `low` and `high`, and only a bound outside them.
        """
        fitting = self._fits[left] | self._fits[right]
        if not other or not (hand | other) & fitting:
            return 0
        if not hand & fitting:
            return -self.gain(other, hand, left, right, -high, -low)
        key = (hand, other, left, right) if left < right else (hand, other, right, left)
        least, most = self._bounds.get(key, (-_ANY_GAIN, _ANY_GAIN))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        if len(self._bounds) > self._most_positions:
            raise _TooLargeError
        low, high = max(low, least), min(high, most)
        best = -_ANY_GAIN
        plays = [(t, end, right) for t, end in self._ways[left] if t & hand]
        if left != right:
            plays += [(t, end, left) for t, end in self._ways[right] if t & hand]
        for tile, end, kept in sorted(plays):
            shed = self._pips[tile]
            reply = self.gain(other, hand ^ tile, end, kept, shed - high, shed - max(low, best))
            best = max(best, shed - reply)
            if best >= high:
                break
        self._bounds[key] = (best if best > low else least, best if best < high else most)
        return best
