"""The time that is left until a table's deadline."""

import math
from typing import NamedTuple

from accounts.words.language import gettext as _
from games.selectors.facts import TableFacts

MINUTE, HOUR = 60, 3600


class Countdown(NamedTuple):
    seconds: int
    unit_seconds: int
    unit_name: str

    @property
    def number(self) -> int:
        return math.ceil(self.seconds / self.unit_seconds)


def countdown(table: TableFacts, now: float) -> Countdown | None:
    """A live game counts down in seconds, and a slow game in hours and then minutes."""
    if table.deadline is None:
        return None
    seconds = max(0, math.ceil(table.deadline - now))
    if not table.time_control.is_slow:
        return Countdown(seconds, 1, _("s"))
    if seconds > 2 * HOUR:
        return Countdown(seconds, HOUR, _("h"))
    return Countdown(seconds, MINUTE, _("min"))
