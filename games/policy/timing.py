"""How long the table waits, and for what."""

from datetime import timedelta
from typing import NamedTuple

# Pauses, which MATADOR_PACE scales.
BOT_PAUSE = timedelta(seconds=0.9)
FORCED_PAUSE = timedelta(seconds=0.8)
DEAD_TRAIN_PAUSE = timedelta(seconds=0.25)
SUMMARY_PAUSE = timedelta(seconds=10)

# Clocks, which it leaves alone.
CLOCK_SECONDS = (15, 30, 60)
DEFAULT_CLOCK_SECONDS = 30
AWAY_TURN = timedelta(seconds=5)
AWAY_LIMIT = timedelta(minutes=3)
CONFIRM_LIMIT = timedelta(seconds=30)
REMATCH_LIMIT = timedelta(minutes=10)
IDLE_LIMIT = timedelta(days=7)
SOLO_IDLE_LIMIT = timedelta(hours=24)
GUEST_LIMIT = timedelta(days=30)

# What the lobby takes for dead: an open table whose host has gone, and a game that stands still.
HOST_GRACE = timedelta(seconds=30)
STALLED = timedelta(minutes=2)

# The referee's pulse. A longer silence than DOWNTIME means that no referee was running.
HEARTBEAT = timedelta(seconds=1)
DOWNTIME = timedelta(seconds=2.5)

LONGEST_BACK_OFF = timedelta(hours=1)


def back_off(failures: int, longest: timedelta = LONGEST_BACK_OFF) -> timedelta:
    """How long to leave work that has failed so many times in a row.

    >>> [back_off(failures).seconds for failures in (1, 2, 5, 5000)]
    [2, 4, 32, 3600]
    """
    return min(timedelta(seconds=2 ** min(failures, 20)), longest)


class TimeControl(NamedTuple):
    """How long a table waits for its players."""

    seconds: int
    """For each turn. 0 is no clock."""

    @property
    def is_timed(self) -> bool:
        return self.seconds > 0

    def turn(self, *, is_away: bool) -> timedelta | None:
        """The time allowed for a turn, if it is limited.

        >>> [str(TimeControl(n).turn(is_away=away)) for n, away in [(30, 0), (30, 1), (0, 1)]]
        ['0:00:30', '0:00:05', 'None']
        """
        if not self.is_timed:
            return None
        return AWAY_TURN if is_away else timedelta(seconds=self.seconds)
