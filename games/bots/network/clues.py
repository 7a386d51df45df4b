"""What the moves so far tell everyone about each hand, kept for a batch of positions at once."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum

import numpy as np

from games.bots.bits import Flags, Floats, Ints, count

TILES = 28
"""The networks know only the double-six set."""


class Reading(IntEnum):
    """What a seat's play is taken to show. A draw or a pass always shows that nothing fitted."""

    NOTHING = 0
    GREEDY = 1
    """The seat had no fitting tile that Greedy would have preferred."""
    FORCED = 2
    """The seat had no other fitting tile."""


def flags_of(masks: Ints) -> Flags:
    """Spread each mask along a new last axis, with a flag for each tile."""
    octets = masks.astype("<u4", order="C")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=TILES, bitorder="little").view(np.bool_)


@dataclass(slots=True)
class Clues:
    """Public knowledge of the hands. Each array is indexed by position first, and then by seat."""

    is_leader: Flags
    played: Ints
    """A mask of the tiles that the seat has played."""
    ruled_out: Floats
    """For each `Reading` and each tile, how many of the seat's tiles cannot be that tile.

    This is an estimate, and can be a fraction, as nobody sees which of its tiles a seat played.
    """
    may_be_greedy: Flags
    """Whether, by that estimate, Greedy could have made all of the seat's moves."""

    @classmethod
    def at_the_deal(cls, leader: Ints, seats: int) -> "Clues":
        shape = (len(leader), seats)
        return cls(
            is_leader=leader[:, None] == np.arange(seats),
            played=np.zeros(shape, np.int64),
            ruled_out=np.zeros((*shape, len(Reading), TILES), np.float32),
            may_be_greedy=np.ones(shape, np.bool_),
        )

    @classmethod
    def joined(cls, batches: Sequence["Clues"]) -> "Clues":
        names = (field.name for field in fields(cls))
        return cls(*(np.concatenate([getattr(one, name) for one in batches]) for name in names))

    def taken(self, which: Ints) -> "Clues":
        return Clues(*(getattr(self, field.name).take(which, axis=0) for field in fields(self)))

    def note_lack(self, seat: int, which: Ints, fitting: Ints, *, held: np.ndarray) -> None:
        """Note that none of the `held` tiles in the seat's hand is among the `fitting` ones."""
        now = flags_of(fitting) * held.astype(np.float32)[:, None]
        self.ruled_out[which, seat] = np.maximum(self.ruled_out[which, seat], now[:, None])

    def note_play(
        self, seat: int, which: Ints, tile: Ints, fitting: Ints, *, held: np.ndarray
    ) -> None:
        """Note that the seat chose `tile` from its `held` tiles, when `fitting` would do."""
        size = held.astype(np.float32)[:, None, None]
        # The tiles are numbered in Greedy's order, so the tiles that it prefers have lower bits.
        passed_over = np.stack([0 * tile, fitting & (tile - 1), fitting ^ tile], axis=1)
        could_be = (size - self.ruled_out[which, seat]) * ~flags_of(passed_over)
        could_be_played = could_be[np.arange(len(which)), :, count(tile - 1)]
        self.may_be_greedy[which, seat] &= could_be_played[:, Reading.GREEDY] > 0
        could_be -= could_be / np.maximum(could_be, np.maximum(could_be_played, 1)[:, :, None])
        self.ruled_out[which, seat] = size - 1 - could_be
        self.played[which, seat] |= tile
