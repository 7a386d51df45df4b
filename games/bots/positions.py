"""Many positions of one round, side by side in arrays."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from games.bots.bits import FITS, Flags, Ints, pips
from games.rules import Rules


@dataclass(slots=True)
class Positions:
    """A batch of guessed positions, never the true hands. Each array's last axis is the batch."""

    rules: Rules
    hands: Ints
    """Each seat's hand, as a mask."""
    ends: Ints
    """The left and the right end, as indexes into `ENDS`."""
    unplayed: Ints
    boneyard: Ints
    """The boneyard's tiles, as bits. The tile at index `boneyard_size - 1` is drawn next."""
    boneyard_size: Ints
    lacked: Ints
    """For each seat, a mask of the tiles that would have fitted whenever it had no play."""
    last_lacked: Ints
    """Like `lacked`, but only for the latest time that the seat had no play."""
    is_greedy: Flags
    """For each seat, whether it plays like Greedy. If not, the instinct network picks its moves."""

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
    """A batch of possible plays. `position` is the index of the position that each is made in."""

    position: Ints
    tile: Ints
    """The tile's bit."""
    leaves: Ints
    other_end: Ints


def margins(points: np.ndarray, side: int) -> np.ndarray:
    """A side's points minus the average of the other sides' points."""
    lead: np.ndarray = points[side] - (points.sum(axis=0) - points[side]) / (len(points) - 1)
    return lead
