"""How a batch of rounds between two sides is expected to end."""

from typing import NamedTuple

import numpy as np

from games.bots.positions import Positions


class Forecast(NamedTuple):
    """The last axis of each array is the round. The margin is that of the first seat's side."""

    pips: np.ndarray
    """The pips that each seat ends with."""
    blocks: np.ndarray
    """The chance that the round ends blocked."""
    block_wins: np.ndarray
    """The chance of winning by a block, minus the chance of losing by one."""
    block_margin: np.ndarray
    """The part of the expected margin that comes from blocks."""
    spread: np.ndarray
    """How many points the real margin will be from the expected one, on average."""

    @classmethod
    def of_ended(cls, at: Positions) -> "Forecast":
        pips = at.tables.pips(at.hands).astype(np.float32)
        blocks = np.asarray(at.hands.all(axis=0), np.float32)
        margin = margin_of(pips)
        return cls(pips, blocks, blocks * np.sign(margin), blocks * margin, 0 * margin)

    @classmethod
    def of_table(cls, table: np.ndarray) -> "Forecast":
        *pips, blocks, block_wins, block_margin, spread = table
        return cls(np.array(pips), blocks, block_wins, block_margin, spread)

    @property
    def table(self) -> np.ndarray:
        """All the figures in one array, with a row for each."""
        return np.vstack(self)

    @property
    def margin(self) -> np.ndarray:
        return margin_of(self.pips)

    def for_seat(self, seat: int) -> "Forecast":
        """The same forecast with `seat` as its first seat. A negative number undoes that."""
        sign = -1 if seat % 2 else 1
        return self._replace(
            pips=np.roll(self.pips, -seat, axis=0),
            block_wins=sign * self.block_wins,
            block_margin=sign * self.block_margin,
        )


def margin_of(pips: np.ndarray) -> np.ndarray:
    """The margin of the first seat's side. With two sides, that is the gap in pips, by rule 9."""
    margin: np.ndarray = pips[1::2].sum(axis=0) - pips[::2].sum(axis=0)
    return margin
