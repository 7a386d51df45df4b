"""How long the table waits, and for what."""

from datetime import timedelta
from typing import NamedTuple

# Pauses, which MATADOR_PACE scales.
BOT_PAUSE = timedelta(seconds=0.9)
FORCED_PAUSE = timedelta(seconds=0.8)
DEAD_TRAIN_PAUSE = timedelta(seconds=0.25)
SUMMARY_PAUSE = timedelta(seconds=10)
FAST_PACE = 0.4
"""The share of each pause that is left for a player who is alone with bots, and prefers that."""

# Clocks, which it leaves alone.
CLOCK_SECONDS = (15, 30, 60)
SLOW_CLOCK_SECONDS = (86_400, 259_200)
DEFAULT_CLOCK_SECONDS = 30
REMIND_WITH = 0.25
"""The share of a slow turn that is left when its reminder goes out."""
AWAY_TURN = timedelta(seconds=5)
AWAY_LIMIT = timedelta(minutes=3)
GONE_LIMIT = timedelta(minutes=5)
"""With no clock, how long someone is gone before their seat can be handed to the stand-in."""
LOOK_LASTS = timedelta(seconds=10)
"""How long after their page was last in view a clock may still start on someone."""
LOOK_LINGERS = timedelta(seconds=2)
"""The same, once the page has said that it is hidden. Two windows on one screen can still start."""
CONFIRM_LIMIT = timedelta(seconds=30)
EVENT_CONFIRM_LIMIT = timedelta(minutes=2)
LIVE_OFFER_LIMIT = timedelta(minutes=5)
SLOW_OFFER_LIMIT = timedelta(days=7)
SLOW_WAITING_LIMIT = timedelta(days=30)
IDLE_LIMIT = timedelta(days=7)
SOLO_IDLE_LIMIT = timedelta(hours=24)
GUEST_LIMIT = timedelta(days=30)

# What the lobby takes for dead: an open table whose host has gone, and a game that stands still.
HOST_GRACE = timedelta(seconds=30)
STALLED = timedelta(minutes=2)

# The referee's pulse. A longer silence than DOWNTIME means that no referee was running.
HEARTBEAT = timedelta(seconds=1)
DOWNTIME = timedelta(seconds=2.5)


class TimeControl(NamedTuple):
    """How long a table waits for its players."""

    seconds: int
    """For each turn. 0 is no clock."""

    @property
    def is_timed(self) -> bool:
        return self.seconds > 0

    @property
    def is_slow(self) -> bool:
        """Whether turns take days, so that nobody is expected to be at the table."""
        return self.seconds >= SLOW_CLOCK_SECONDS[0]

    @property
    def is_live_clock(self) -> bool:
        """Whether its players have to stay at the table, and so can be at no other."""
        return self.is_timed and not self.is_slow

    @property
    def offer_lasts(self) -> timedelta:
        return SLOW_OFFER_LIMIT if self.is_slow else LIVE_OFFER_LIMIT

    def turn(self, *, is_away: bool) -> timedelta | None:
        """The time allowed for a turn, if it is limited.

        >>> [str(TimeControl(n).turn(is_away=away)) for n, away in [(30, 0), (30, 1), (0, 0)]]
        ['0:00:30', '0:00:05', 'None']
        """
        if is_away:
            return AWAY_TURN
        return timedelta(seconds=self.seconds) if self.is_timed else None
