"""A duel with an empty boneyard has nothing hidden, and can be solved exactly."""

from contextlib import suppress

from games.bots.bits import BIT, FITS, WAYS, ends_of, mask_of
from games.rules import Move, Opening, Placement, SeatView
from games.rules.options import DUEL_SEATS

MOST_POSITIONS = 100_000
"""The search gives up after this many positions, about half a second. Only huge hands reach it."""

_PIPS = {bit: tile.pips for tile, bit in BIT.items()}
_FITS = FITS.tolist()
_ALL_PIPS = sum(_PIPS.values())


class _TooLargeError(Exception):
    pass


def solve(view: SeatView) -> dict[Move, int]:
    """Each play's final margin with best play. Empty if the position cannot be solved exactly."""
    if view.rules.players == DUEL_SEATS and view.boneyard_size == 0:
        with suppress(_TooLargeError):
            return _margins(view)
    return {}


def _margins(view: SeatView) -> dict[Move, int]:
    solver = _Solver(crosswise=view.rules.crosswise)
    own, theirs = mask_of(view.hand), mask_of(view.unseen)
    lead = sum(tile.pips for tile in view.unseen) - sum(tile.pips for tile in view.hand)
    margins: dict[Move, int] = {}
    for move in view.legal_moves:
        if isinstance(move, Opening | Placement):
            hand, ends = own ^ BIT[move.tile], ends_of(view.train.after(move))
            reply = solver.gain(theirs, hand, *ends, -_ALL_PIPS, _ALL_PIPS)
            margins[move] = lead + move.tile.pips - reply
    return margins


class _Solver:
    """Alpha-beta search. A duel's margin is the gap in pips, so it only counts the pips played."""

    def __init__(self, *, crosswise: bool) -> None:
        self._ways = WAYS[crosswise].listed
        self._bounds: dict[tuple[int, int, int, int], tuple[int, int]] = {}

    def gain(self, hand: int, other: int, left: int, right: int, low: int, high: int) -> int:  # noqa: PLR0917
        """How many more pips `hand`, which moves next, will play than `other`, with best play.

        The result is exact between `low` and `high`, and only a bound outside them.
        """
        fitting = _FITS[left] | _FITS[right]
        if not other or not (hand | other) & fitting:
            return 0
        if not hand & fitting:
            return -self.gain(other, hand, left, right, -high, -low)
        key = (hand, other, left, right) if left < right else (hand, other, right, left)
        least, most = self._bounds.get(key, (-_ALL_PIPS, _ALL_PIPS))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        if len(self._bounds) > MOST_POSITIONS:
            raise _TooLargeError
        low, high = max(low, least), min(high, most)
        best = -_ALL_PIPS
        plays = [(t, end, right) for t, end in self._ways[left] if t & hand]
        if left != right:
            plays += [(t, end, left) for t, end in self._ways[right] if t & hand]
        for tile, end, kept in sorted(plays):
            shed = _PIPS[tile]
            reply = self.gain(other, hand ^ tile, end, kept, shed - high, shed - max(low, best))
            best = max(best, shed - reply)
            if best >= high:
                break
        self._bounds[key] = (best if best > low else least, best if best < high else most)
        return best
