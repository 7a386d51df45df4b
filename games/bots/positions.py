"""Many positions of one round, side by side in arrays."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from games.bots.bits import Flags, Ints, SetTables, tables_for
from games.rules import Rules, Scoring
from games.rules.scoring import deductions


@dataclass(slots=True)
class Positions:
    """A batch of positions, which in play are guesses. Each array's last axis is the batch."""

    rules: Rules
    turn: Ints
    hands: Ints
    """Each seat's hand, as a mask."""
    ends: Ints
    """The left and the right end, as indexes into `SetTables.ends`."""
    unplayed: Ints
    boneyard: Ints
    """The boneyard's tiles, as bits. The tile at index `boneyard_size - 1` is drawn next."""
    boneyard_size: Ints
    """The number of tiles in the boneyard, counting any reserve."""
    lacked: Ints
    """For each seat, a mask of the tiles that would have fitted whenever it drew or passed."""
    last_lacked: Ints
    """Like `lacked`, but only for the latest time that the seat drew or passed."""
    is_greedy: Flags
    """For each seat, whether it plays like Greedy. If not, the instinct network picks its moves."""

    @property
    def tables(self) -> SetTables:
        return tables_for(self.rules.set)

    def taken(self, which: Ints) -> "Positions":
        arrays = (getattr(self, field.name) for field in fields(self)[1:])
        return Positions(self.rules, *(array.take(which, axis=-1) for array in arrays))

    def fitting(self, which: Ints) -> Ints:
        fits = self.tables.fits
        masks: Ints = fits.take(self.ends[0].take(which)) | fits.take(self.ends[1].take(which))
        return masks

    def tiles_to_draw(self, which: Ints) -> Ints:
        return self.boneyard_size.take(which) - self.rules.reserve

    def points(self) -> Ints:
        """Each side's points, by rule 9, for rounds that have ended."""
        sides, scoring = self.rules.sides, self.rules.scoring
        by_side = self.hands.reshape(-1, sides, self.hands.shape[1])
        held, is_out = self.tables.pips(by_side).sum(axis=0), (by_side == 0).any(axis=0)
        is_lowest, has_out = held == held.min(axis=0), is_out.any(axis=0)
        wins = is_lowest & (is_lowest.sum(axis=0) == 1)
        if scoring == Scoring.OUT_WINS:
            wins = np.where(has_out, is_out, wins)
        times = np.where(has_out, *(deductions(sides, scoring, is_out=o) for o in (True, False)))
        scored: Ints = wins * (held.sum(axis=0) - held - held * times)
        return scored


class Plays(NamedTuple):
    """A batch of possible plays. `position` is the index of the position that each is made in."""

    position: Ints
    tile: Ints
    """The tile's bit, or 0 for a draw by choice."""
    leaves: Ints
    other_end: Ints

    def taken(self, which: Ints) -> "Plays":
        return Plays(*(column.take(which) for column in self))


def margins(points: np.ndarray, side: int) -> np.ndarray:
    """A side's points minus the average of the other sides' points."""
    lead: np.ndarray = points[side] - (points.sum(axis=0) - points[side]) / (len(points) - 1)
    return lead
