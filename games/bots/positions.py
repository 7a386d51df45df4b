"""Many positions of one round, side by side in arrays."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from games.bots.bits import FITS, Flags, Ints, pips
from games.rules import Rules


@dataclass(slots=True)
class Positions:
    """The last axis of each array is the position. These are guesses, never the true hands."""

    rules: Rules
    hands: Ints
    """By seat."""
    ends: Ints
    """Left and right."""
    unplayed: Ints
    boneyard: Ints
    """Each tile's bit. The one at `boneyard_size - 1` is drawn next."""
    boneyard_size: Ints
    lacked: Ints
    """By seat: all that would have fitted whenever it drew or passed."""
    last_lacked: Ints
    is_greedy: Flags
    """By seat: whether it plays as Greedy does, and not by instinct."""

    def taken(self, which: Ints) -> "Positions":
        arrays = (getattr(self, field.name) for field in fields(self)[1:])
        return Positions(self.rules, *(array.take(which, axis=-1) for array in arrays))

    def fitting(self, which: Ints) -> Ints:
        masks: Ints = FITS.take(self.ends[0].take(which)) | FITS.take(self.ends[1].take(which))
        return masks

    def points(self) -> Ints:
        """Each side's points, by rule 9, for rounds that have ended."""
        sides = self.rules.sides
        held = pips(self.hands).reshape(-1, sides, self.hands.shape[1]).sum(axis=0)
        fewest = held.min(axis=0)
        is_lowest = held == fewest
        scored: Ints = is_lowest * (held.sum(axis=0) - 2 * fewest) * (is_lowest.sum(axis=0) == 1)
        return scored


class Plays(NamedTuple):
    """Tiles that might be played, each in one position."""

    position: Ints
    tile: Ints
    """Its bit."""
    leaves: Ints
    other_end: Ints


def margins(points: np.ndarray, side: int) -> np.ndarray:
    """A side's points, less the average of the other sides'."""
    lead: np.ndarray = points[side] - (points.sum(axis=0) - points[side]) / (len(points) - 1)
    return lead
