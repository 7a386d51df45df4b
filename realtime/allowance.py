"""How many messages a socket, or all of one player's sockets, may still send."""

import time
from functools import lru_cache

from realtime import limits

REMEMBERED_MEMBERS = 4096


class Allowance:
    def __init__(self) -> None:
        self._left, self._at = float(limits.MESSAGE_BURST), time.monotonic()

    def spend(self) -> bool:
        """Count one message, and return whether it is within the rate limit."""
        now = time.monotonic()
        earned = (now - self._at) * limits.MESSAGES_A_SECOND
        self._left, self._at = min(self._left + earned, limits.MESSAGE_BURST), now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1


@lru_cache(REMEMBERED_MEMBERS)
def allowance_of(member: str) -> Allowance:
    """The one allowance that all of a person's sockets share."""
    return Allowance()
