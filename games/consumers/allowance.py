"""How many messages a socket, or all of one player's sockets, may still send."""

import time

from games.policy import limits
from games.recent import Recent


class Allowance:
    def __init__(self) -> None:
        self._left, self._at = float(limits.MESSAGE_BURST), time.monotonic()

    def spend(self) -> bool:
        """False once it has run out."""
        now = time.monotonic()
        earned = (now - self._at) * limits.MESSAGES_A_SECOND
        self._left, self._at = min(self._left + earned, limits.MESSAGE_BURST), now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1


_by_member: Recent[Allowance] = Recent(4096)


def allowance_of(member: str) -> Allowance:
    allowance = _by_member.take(member) or Allowance()
    _by_member.put(member, allowance)
    return allowance
