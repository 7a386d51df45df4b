"""Collecting garbage mostly in pauses too short for a player to feel.

Python counts objects made less objects freed, and a move frees as many as it makes. Left to itself
it therefore collects seldom, and then has to walk every table that has moved since.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

YOUNG_OBJECTS, NEVER = 35_000, 2**30
COLLECT_EVERY_SECONDS = 0.25
CROWD = 500
"""The connections from which one walk of every table is felt. Many short ones cost 4% of a core."""
LEAST_GROWTH_BLOCKS = 500_000


class Collector:
    """Leaves Python only the young objects. What exists by now is never walked again."""

    def __init__(self, connections: Sized = ()) -> None:
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, NEVER)
        self._connections = connections
        self._frozen = self._kept = sys.getallocatedblocks()

    def keep_collecting(self) -> None:
        asyncio.get_running_loop().call_later(COLLECT_EVERY_SECONDS, self.keep_collecting)
        self.collect()

    def collect(self) -> None:
        """Walk everything if memory has doubled since that was done, or in a crowd, the young."""
        growth = sys.getallocatedblocks() - self._kept
        if growth > max(self._kept - self._frozen, LEAST_GROWTH_BLOCKS):
            # Only this frees closed sockets. It stops 1,000 open ones for 0.3 s.
            gc.collect()
            self._kept = sys.getallocatedblocks()
        elif len(self._connections) >= CROWD:
            gc.collect(0)
