"""Whether Redis has been failing. On a site that has no Redis, it never has."""

import math
import time

REST_SECONDS = 3
"""How long Redis is left alone after a failure, so that one call waits for it and not every call.
The relay keeps trying meanwhile, and each of its failures starts the rest again."""
RECOVERY_SECONDS = 12
"""How long after a failure the other processes may need to write their presence again."""


class Outage:
    _failed_at = -math.inf

    def note_failure(self) -> None:
        self._failed_at = time.monotonic()

    @property
    def is_current(self) -> bool:
        return time.monotonic() - self._failed_at < REST_SECONDS

    @property
    def is_recent(self) -> bool:
        return time.monotonic() - self._failed_at < RECOVERY_SECONDS


redis_outage = Outage()
