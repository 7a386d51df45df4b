"""Pauses, turn clocks and time limits."""

from datetime import timedelta
from typing import NamedTuple

# Pauses, which MATADOR_PACE scales.
BOT_PAUSE = timedelta(seconds=0.9)
FORCED_PAUSE = timedelta(seconds=0.8)
DRAW_ON_PAUSES = (timedelta(seconds=0.25), timedelta(seconds=0.55))
"""The range of the pause after a draw that does not end the turn. The pause is uneven, so that
draws which are made for a player look like draws which the player chose."""
DEAD_TRAIN_PAUSE = timedelta(seconds=0.25)
DEAD_TRAIN_DRAWS = timedelta(seconds=0.9)
"""The pauses before the draws on a dead train are cut so that they add up to no more than this."""
SUMMARY_PAUSE = timedelta(seconds=10)
FAST_PACE = 0.4
"""Pauses are multiplied by this for a player who is alone with bots and has chosen fast pace."""

# Clocks and time limits, which MATADOR_PACE does not scale.
CLOCK_SECONDS = (15, 30, 60)
SLOW_CLOCK_SECONDS = (86_400, 259_200)
DEFAULT_CLOCK_SECONDS = 30
REMINDER_SHARE_LEFT = 0.25
"""The share of a slow turn that is left when its reminder goes out."""
AWAY_TURN = timedelta(seconds=5)
AWAY_LIMIT = timedelta(minutes=3)
GONE_LIMIT = timedelta(minutes=5)
"""In a game with no clock, how long a player must be gone before a stand-in can take their seat."""
PRESENT_AFTER_VIEW = timedelta(seconds=10)
"""How long a player counts as present, so that a clock may start, after their page was in view."""
PRESENT_AFTER_HIDING = timedelta(seconds=2)
"""The same for a page that has just been hidden. It lets two windows on one screen start a game."""
CONFIRM_LIMIT = timedelta(seconds=30)
EVENT_CONFIRM_LIMIT = timedelta(minutes=2)
LIVE_OFFER_LIMIT = timedelta(minutes=5)
SLOW_OFFER_LIMIT = timedelta(days=7)
SLOW_WAITING_LIMIT = timedelta(days=30)
IDLE_LIMIT = timedelta(days=7)
SOLO_IDLE_LIMIT = timedelta(hours=24)
GUEST_LIMIT = timedelta(days=30)

# How long the lobby still lists an open table whose host is offline, and a game with no moves.
HOST_GRACE = timedelta(seconds=30)
STALLED = timedelta(minutes=2)

# How often each process records that it is alive. A gap over DOWNTIME means that it was down.
HEARTBEAT = timedelta(seconds=1)
DOWNTIME = timedelta(seconds=2.5)
RECONNECTING = timedelta(seconds=10)
"""The extra time that players get just after downtime, so that their pages can reconnect."""
SILENT_PROCESS_LIMIT = timedelta(seconds=30)
"""How long the clocks wait for a silent process. By then its players have moved to another."""


class TimeControl(NamedTuple):
    """How long a table waits for its players."""

    seconds: int
    """The seconds allowed for each turn. 0 means no clock."""

    @property
    def is_timed(self) -> bool:
        return self.seconds > 0

    @property
    def is_slow(self) -> bool:
        """Whether turns take days, so that nobody is expected to be at the table."""
        return self.seconds >= SLOW_CLOCK_SECONDS[0]

    @property
    def is_live_clock(self) -> bool:
        """Whether the clock is short, so that players must stay and cannot play elsewhere."""
        return self.is_timed and not self.is_slow

    @property
    def offer_lasts(self) -> timedelta:
        return SLOW_OFFER_LIMIT if self.is_slow else LIVE_OFFER_LIMIT

    def turn(self, *, is_away: bool) -> timedelta | None:
        """The time allowed for a turn, or None if unlimited. A player who is away gets AWAY_TURN.

        >>> [str(TimeControl(n).turn(is_away=away)) for n, away in [(30, 0), (30, 1), (0, 0)]]
        ['0:00:30', '0:00:05', 'None']
        """
        if is_away:
            return AWAY_TURN
        return timedelta(seconds=self.seconds) if self.is_timed else None
