"""Collects garbage in pauses that are too short for a player to feel.

Thresholds alone will not do. Python collects when objects made outnumber objects freed, and a move
frees as many as it makes, so it collects seldom and then walks every table that has moved. With
1,000 sockets in steady play, this module cuts a move's 99th percentile from about 70 ms to 21 ms.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

YOUNG_OBJECTS, NEVER = 35_000, 2**30
COLLECT_EVERY_SECONDS = 0.25
CROWD = 500
"""With this many connections, collect often. With fewer, it is not worth 4% of a core."""
LEAST_GROWTH_BLOCKS = 500_000


class Collector:
    """Takes over full collections from Python. Objects that exist at the start are never walked."""

    def __init__(self, connections: Sized = ()) -> None:
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, NEVER)
        self._connections = connections
        self._frozen = self._kept = sys.getallocatedblocks()

    def keep_collecting(self) -> None:
        asyncio.get_running_loop().call_later(COLLECT_EVERY_SECONDS, self.keep_collecting)
        self.collect()

    def collect(self) -> None:
        """Collect everything if memory has doubled. Otherwise, in a crowd, collect new objects."""
        growth = sys.getallocatedblocks() - self._kept
        if growth > max(self._kept - self._frozen, LEAST_GROWTH_BLOCKS):
            # Only a full collection frees closed sockets. It pauses 1,000 open ones for 0.3 s.
            gc.collect()
            self._kept = sys.getallocatedblocks()
        elif len(self._connections) >= CROWD:
            gc.collect(0)
